#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include <dtc/core.hpp>

namespace dtc::sqlite {

enum class Access : std::uint8_t {
  create,      ///< Makes the file if it is missing or empty.
  must_exist,  ///< To read and write.
  read_only,   ///< Any number of readers may open a store beside its one writer.
};

struct StoreSettings {
  Access access = Access::create;
  bool journal = false;                  ///< Keeps every save, for `Replay`.
  std::size_t max_queue = 64U << 20U;    ///< Bytes that may wait for the disk, beyond which `Save` waits too.
  std::uint64_t max_size = 1ULL << 40U;  ///< Bytes, beyond which the store counts as full.
};

/// What is on the disk, and will be there after a crash.
struct Acknowledged {
  std::uint64_t batches = 0;  ///< In the life of the file. Zero while it holds no ground.
  double time = 0;            ///< Of the latest, in s by the `Clock`. It never falls.
  std::uint64_t epoch = 0;
};

class StoreFile;

/// One core's ground in an SQLite file. Any thread may use it, but for the calls that take a core, which are
/// for that core's thread. The file closes when the store, its copies and its commands have all gone.
class Store {
 public:
  /// Reads the whole file to check it. One that is refused is left as it was.
  static Result<Store> open(const std::filesystem::path& path, const StoreSettings& settings = {});

  /// Gives every entry to `Core::load`. It fails at the first if the store is of another terrain. Queries see
  /// resumed or merged ground at once.
  Status resume(Core& core, Loading how = Loading::resume);
  /// Sets the core's `Save` and `Load`, in place of any core attached before. If the store holds ground,
  /// saves are refused until this core has resumed it, which costs least after this call.
  Status attach(Core& core);
  /// The `Save` that the last `attach` set, for whatever takes its place on the core and passes batches on.
  Save save_command() const;
  /// Returns once all that `Save` took is durable. Call `Core::save` first, to include the latest changes.
  Status sync();
  /// For a store that is read only, as of when it was opened.
  Acknowledged acknowledged() const;

  /// Keeps text of the host's own, durably.
  Status set_note(std::string_view name, std::string_view text);
  /// Empty if there is none.
  Result<std::string> note(std::string_view name) const;

 private:
  friend std::shared_ptr<StoreFile> file_of(const Store& store);
  struct State;
  explicit Store(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

}  // namespace dtc::sqlite
