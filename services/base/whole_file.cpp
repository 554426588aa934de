#include "services/base/whole_file.hpp"

#include <array>
#include <fstream>

#include "services/base/text.hpp"

namespace dtc {
namespace {

Error too_long(std::size_t max_size) {
  constexpr std::size_t mebibyte = std::size_t{1} << 20U;
  const bool large = max_size >= mebibyte;
  return fail(ErrorCode::limit_exceeded, {"the file may have at most ",
                                          large ? max_size / mebibyte : max_size, large ? " MiB" : " bytes"});
}

}  // namespace

Result<std::string> read_whole_file(const std::filesystem::path& path, std::size_t max_size) {
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (status.type() == fs::file_type::not_found) return Error{ErrorCode::bad_file, "there is no such file"};
  if (fs::is_directory(status)) return Error{ErrorCode::bad_file, "this is a folder, and not a file"};
  std::string bytes;
  if (const std::uintmax_t size = fs::file_size(path, error); !error) {
    if (size > max_size) return too_long(max_size);
    bytes.reserve(size);
  }
  std::ifstream file(path, std::ios::binary);
  for (std::array<char, 4096> block{}; file && bytes.size() <= max_size;) {
    file.read(block.data(), block.size());
    bytes.append(block.data(), file.gcount());
  }
  if (bytes.size() > max_size) return too_long(max_size);
  if (!file.eof()) return Error{ErrorCode::bad_file, "the file cannot be read"};
  return bytes;
}

}  // namespace dtc
