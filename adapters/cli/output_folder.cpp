#include "adapters/cli/output_folder.hpp"

#include <random>
#include <string>
#include <vector>

#include "services/base/text.hpp"

namespace dtc::cli {

namespace fs = std::filesystem;

OutputFolder::~OutputFolder() {
  std::error_code ignored;
  if (!staging_.empty()) fs::remove_all(staging_, ignored);
}

Status OutputFolder::open(const fs::path& folder, std::string_view option) {
  if (folder.empty()) return fail(ErrorCode::invalid_argument, {option, " is empty: give a folder"});
  const fs::path staging = folder / (".partial-" + std::to_string(std::random_device()()));
  std::error_code error;
  fs::create_directories(staging, error);
  if (error)
    return fail(ErrorCode::bad_file,
                {"cannot write to ", option, " ", folder.string(), ": ", error.message()});
  staging_ = staging;
  return {};
}

Status OutputFolder::publish() {
  const std::vector<fs::path> files{fs::directory_iterator(staging_), {}};
  const auto target = [&](const fs::path& file) { return staging_.parent_path() / file.filename(); };
  for (const fs::path& file : files) {
    if (fs::is_directory(target(file))) {
      return fail(ErrorCode::bad_file, {"cannot write ", target(file).string(), ": a folder has that name"});
    }
  }
  for (const fs::path& file : files) {
    std::error_code error;
    fs::rename(file, target(file), error);
    if (error)
      return fail(ErrorCode::bad_file, {"cannot write ", target(file).string(), ": ", error.message()});
  }
  return {};
}

}  // namespace dtc::cli
