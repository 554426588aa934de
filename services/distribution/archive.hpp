#pragma once

#include <set>

#include <dtc/storage.hpp>

#include "services/distribution/codec.hpp"
#include "services/distribution/replica.hpp"

namespace dtc {

Status validate(const StorageSettings& settings);

/// Gives the ground to a store, by tiles and records, and takes it back. An entry is a message of no exercise
/// and no sender.
class Archive {
 public:
  Archive(Ground& ground, Replica& replica, Records& records, const World& world,
          const StorageSettings& settings);

  void set(Save command);
  void set(Load command);

  /// Lets simulated time pass. Returns whether to call `save`.
  bool due(double step);
  /// Hands over the next batch, or with `all` every one. `now` is in microseconds. Local changes that it has
  /// to stamp are added to `stamped`.
  Status save(std::uint64_t now, bool all, PostSet& stamped);
  /// The entry, if it is sound and of this terrain. Any thread.
  Result<Message> read(std::span<const std::byte> entry) const;
  /// Hears that an entry from the store behind `Save` has been merged.
  void resumed(const Message& entry);
  std::size_t unsaved_records() const;
  bool saves() const { return static_cast<bool>(save_); }

 private:
  /// What is left of the save that is under way.
  struct Saving {
    TileIndex next = first_of_tiles;
    TileIndex last = first_of_tiles;  ///< Tiles beyond it wait for the next save, so that this one ends.
    std::vector<EntryKey> records;    ///< They follow the tiles, and the next is at the back.
    std::size_t size = 0;             ///< Entries at its start.
  };

  void follow_records();
  /// Of the unsaved, the first that belongs to the save under way and is not before this one.
  std::optional<TileIndex> tile_from(TileIndex tile) const;
  Status save_batch(const Save& command, std::uint64_t now, PostSet& stamped);
  Result<Tiles::Code> fetch(const Load& command, TileIndex tile) const;

  Ground& ground_;
  Replica& replica_;
  Records& records_;
  World world_;
  double interval_;
  Save save_;
  double since_save_ = 0;
  std::optional<std::uint64_t> saved_epoch_;
  double step_ = 0;  // Of the last update.
  std::optional<Saving> saving_;
  std::set<EntryKey> unsaved_records_;
  std::uint64_t position_ = 0;  // In the log of records, up to which that holds.
};

}  // namespace dtc
