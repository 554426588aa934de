#include <dtc/sqlite/store.hpp>

#include "adapters/sqlite/autosave.hpp"
#include "services/base/text.hpp"

namespace dtc::sqlite {
namespace {

/// Decides which core may save: one that lacked any of the store's ground would overwrite it. A core can be
/// moved, so it is known by its writer.
class Turns {
 public:
  void attach(std::uint64_t writer, bool store_is_empty) {
    const std::scoped_lock lock(mutex_);
    attached_ = writer;
    whole_ = store_is_empty || resumed_ == writer;
    resumed_.reset();
    ++attachments_;
  }

  /// The number of the last attachment, or zero.
  std::uint64_t attachment() {
    const std::scoped_lock lock(mutex_);
    return attachments_;
  }

  void resumed(std::uint64_t writer) {
    const std::scoped_lock lock(mutex_);
    resumed_ = writer;
    whole_ = whole_ || attached_ == writer;
  }

  /// Why an attachment may not save, if it may not.
  std::optional<std::string_view> refusal(std::uint64_t attachment) {
    const std::scoped_lock lock(mutex_);
    if (attachment == 0) return "call attach before save_command";
    if (attachment != attachments_) return "another core has been attached to the store";
    if (!whole_) return "the store holds ground that this core has not resumed; resume it, or use a new file";
    resumed_.reset();
    return {};
  }

 private:
  std::mutex mutex_;
  std::uint64_t attachments_ = 0;
  std::optional<std::uint64_t> attached_;
  std::optional<std::uint64_t> resumed_;  // Since the last save.
  bool whole_ = false;                    // The attached core has all that the store has.
};

std::string host_note(std::string_view name) {
  return "host." + std::string(name);
}

}  // namespace

struct Store::State {
  State(const std::filesystem::path& path, const StoreSettings& settings)
      : file(path, settings), autosave(file, settings) {}

  StoreFile file;
  Autosave autosave;
  Turns turns;
};

std::shared_ptr<StoreFile> file_of(const Store& store) {
  return {store.state_, &store.state_->file};
}

Result<Store> Store::open(const std::filesystem::path& path, const StoreSettings& settings) {
  return guarded_value([&] { return Store(std::make_shared<State>(path, settings)); });
}

Status Store::resume(Core& core, Loading how) {
  return guarded([&] {
    state_->autosave.sync();
    // A connection of its own sees one moment throughout, and leaves the other free for `Load`.
    Database database(state_->file.path(), Database::Use::read);
    Rows rows =
        database.query("SELECT data FROM entries WHERE sound(seal, kind, x, y, data) ORDER BY kind, x, y");
    while (rows.next()) {
      if (const Status loaded = core.load(rows.blob(0), how); !loaded)
        throw Failure{fault(database.path(), loaded.error().message, loaded.error().code)};
    }
    if (how != Loading::resume && how != Loading::merge) return;
    state_->turns.resumed(core.statistics().writer);
    // A host stands its vehicles on the ground before its first update. What is not sent now is sent later.
    (void)core.flush();
  });
}

Status Store::attach(Core& core) {
  return guarded([&] {
    state_->file.require_writable();
    state_->turns.attach(core.statistics().writer, state_->autosave.empty());
    require(core.set_command(Load([state = state_](const EntryKey& key, Bytes& data) {
      return guarded([&] { data = state->autosave.load(key); });
    })));
    require(core.set_command(save_command()));
  });
}

Save Store::save_command() const {
  return Save([state = state_, attachment = state_->turns.attachment()](const SaveBatch& batch) -> Status {
    if (const auto refusal = state->turns.refusal(attachment))
      return fault(state->file.path(), *refusal, ErrorCode::invalid_argument);
    return guarded([&] { state->autosave.save(batch); });
  });
}

Status Store::sync() {
  return guarded([&] { state_->autosave.sync(); });
}

Acknowledged Store::acknowledged() const {
  return state_->autosave.acknowledged();
}

Status Store::set_note(std::string_view name, std::string_view text) {
  constexpr std::size_t max_size = std::size_t{16} << 20U;
  if (name.size() + text.size() > max_size)
    return fail(ErrorCode::limit_exceeded, {"a note and its name have at most ", max_size >> 20U, " MiB"});
  return guarded(
      [&] { state_->file.write([&](Database& database) { write_note(database, host_note(name), text); }); });
}

Result<std::string> Store::note(std::string_view name) const {
  return guarded_value([&] {
    return state_->file.read([&](Database& database) { return read_note(database, host_note(name)); });
  });
}

}  // namespace dtc::sqlite
