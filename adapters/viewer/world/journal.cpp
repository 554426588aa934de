#include "adapters/viewer/world/journal.hpp"

#include <random>

#include "services/base/text.hpp"

namespace dtc::viewer {
namespace {

namespace fs = std::filesystem;

/// One that no one else has made, or can read.
Result<fs::path> make_temporary_folder() {
  std::error_code error;
  std::random_device random;
  const fs::path folder =
      fs::temp_directory_path(error) / ("dtc-view-" + std::to_string(random()) + std::to_string(random()));
  if (!error && fs::create_directory(folder, error))
    fs::permissions(folder, fs::perms::owner_all, error);
  else if (!error)
    error = std::make_error_code(std::errc::file_exists);
  if (!error) return folder;
  return fail(ErrorCode::bad_file,
              {"there is no temporary folder for the journal: ", error.message(), ". Give --store"});
}

fs::path unused_name(const fs::path& folder) {
  std::error_code ignored;
  fs::path path = folder / "ground.dtc";
  for (int number = 2; fs::exists(fs::symlink_status(path, ignored)); ++number)
    path = folder / ("ground-" + std::to_string(number) + ".dtc");
  return fs::absolute(path, ignored).lexically_normal();
}

}  // namespace

Result<std::unique_ptr<Journal>> Journal::open(const fs::path& path) {
  std::unique_ptr<Journal> journal(new Journal);
  journal->path_ = path;
  if (path.empty()) {
    const Result<fs::path> folder = make_temporary_folder();
    if (!folder) return folder.error();
    journal->temporary_folder_ = *folder;
    journal->path_ = *folder / "journal.dtc";
  }
  const Result<sqlite::Store> store = sqlite::Store::open(journal->path_, {.journal = true});
  if (!store) return store.error();
  journal->store_ = *store;
  return journal;
}

Journal::~Journal() {
  replay_.reset();
  store_.reset();
  std::error_code ignored;
  if (!temporary_folder_.empty()) fs::remove_all(temporary_folder_, ignored);
}

Status Journal::attach(Core& core) {
  Status status = store_->attach(core);
  if (status) status = store_->resume(core);
  // A journal starts with a save, and a core that has just resumed would have nothing to save.
  if (status && !sqlite::Replay::open(*store_)) status = core.set_command(save_command());
  if (status) status = commit(core);
  if (!status) return status;
  Result<sqlite::Replay> replay = sqlite::Replay::open(*store_);
  const Result<sqlite::TimeSpan> span = replay ? replay->span() : replay.error();
  if (!span) return span.status();
  replay_ = *std::move(replay);
  first_time_ = span->first;
  return {};
}

Status Journal::commit(Core& core) {
  const Status saved = core.save();
  return saved ? store_->sync() : saved;
}

Result<fs::path> Journal::keep(Core& blank, const fs::path& folder) {
  if (temporary_folder_.empty()) return path_;
  const fs::path path = unused_name(folder);
  Result<sqlite::Store> copy = sqlite::Store::open(path);
  Status status = copy ? copy->attach(blank) : copy.status();
  if (status) status = store_->resume(blank, Loading::merge);
  if (status) status = blank.save();
  if (status) status = copy->sync();
  if (!status) return status.error();
  return path;
}

}  // namespace dtc::viewer
