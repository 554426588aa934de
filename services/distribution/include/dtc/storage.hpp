#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include <dtc/command.hpp>

namespace dtc {

struct StorageSettings {
  double save_interval = 1;  ///< s of simulated time between saves.
  double pack_time = 2;      ///< s of simulated time after which a tile that nothing uses is packed.
  /// Bytes of tiles, beyond which those that have been saved are left to the `Load` command.
  std::size_t memory_limit = std::numeric_limits<std::size_t>::max();
};

/// Names an entry of a store.
struct EntryKey {
  /// All after `tile` are records, whose x and y are no place. Later versions add kinds of records.
  enum class Kind : std::uint8_t {
    head = 0,           ///< What holds for the whole exercise. There is one, with x and y zero.
    tile = 1,           ///< The 16 by 16 posts from (16 x, 16 y).
    feature = 2,        ///< One that was put or removed.
    feature_state = 3,  ///< Whether one is destroyed.
    breach = 4,
    snow = 5,     ///< Its rules, or what the weather has made of it.
    weather = 6,  ///< A message of weather, the time of day, the soil's condition, or the sea's state.
    effect = 7,   ///< Smoke, a flare, a vehicle that raises dust, a wake or a splash.
  };
  Kind kind = Kind::head;
  std::int32_t x = 0;
  std::int32_t y = 0;
  friend auto operator<=>(const EntryKey&, const EntryKey&) = default;
};

/// The whole state under a key. The data names its own key, terrain and epoch, and has a checksum.
struct Entry {
  EntryKey key;
  std::span<const std::byte> data;
};

/// Entries that have changed, whether here or at a peer. A save is spread over as many updates as it needs.
struct SaveBatch {
  double time = 0;          ///< s by the `Clock`.
  std::uint64_t epoch = 0;  ///< Rises with each reset of the exercise, which voids all earlier entries.
  std::span<const Entry> entries;
  bool last = true;  ///< This batch ends a save: the moment to commit.
};

/// Replaces entries in a store. After a success `Load` must give them back; after a failure they come again.
DTC_COMMAND(Save, "save", const SaveBatch&);

/// Gives back the data that `Save` last took under a key. It is called on any thread that reads the ground.
DTC_COMMAND(Load, "load", const EntryKey&, std::vector<std::byte>&);

/// What `Core::load` does with an entry.
enum class Loading : std::uint8_t {
  resume,   ///< It is from the store behind `Save`. Merges it, post by post, as a peer's message would be.
  merge,    ///< It is from elsewhere. The same, and saves the result.
  restore,  ///< Writes what it holds as new local changes, whatever their age and epoch.
  clear,    ///< Takes all under its key back to undisturbed, as a local change.
};

/// The entry that holds the later of each post or record of two with one key, for a store that several cores
/// write. Any thread.
Result<std::vector<std::byte>> merge_entries(std::span<const std::byte> first,
                                             std::span<const std::byte> second);

}  // namespace dtc
