#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <dtc/geometry.hpp>
#include <dtc/result.hpp>

#include "services/base/tide.hpp"

namespace dtc {

/// The kinds of record that services beside a core keep in it. The numbers go on from `EntryKey::Kind`.
enum class PostingKind : std::uint8_t {
  weather = 6,
  effect = 7,  ///< An authority's clients may write these.
};

/// The id, under `PostingKind::weather`, of the soil's condition, which every core reads.
inline constexpr std::uint64_t conditions_posting = 0;
/// Likewise of the sea's state, from which every core reads the level.
inline constexpr std::uint64_t sea_posting = 4;

/// Of the ids under `PostingKind::effect`, the sea has the even ones, and the environment the odd.
constexpr bool is_of_the_sea(std::uint64_t effect_id) {
  return effect_id % 2 == 0;
}

struct Posting {
  PostingKind kind = PostingKind::weather;
  std::uint64_t id = 0;
  std::vector<std::byte> value;  ///< Empty once it is deleted.
  std::uint64_t time = 0;        ///< With the writer, this orders postings alike on all replicas.
  std::uint64_t writer = 0;
};

/// An explosion that this core was given.
struct Burst {
  Vec2 at;
  double tnt = 0;
  double height = 0;
  double water = 0;  ///< m of sea over the ground there; infinite over a void.
};

/// What a core offers a service that runs beside it: a clock, and values that replicate and are saved. For
/// the driving thread, unless marked.
class Noticeboard {
 public:
  /// How far a service has read.
  struct Bookmark {
    std::uint64_t position = 0;
    std::uint64_t times_cleared = 0;
    std::uint64_t bursts = 0;
  };
  struct Latest {
    bool was_reset = false;  ///< All that was read before is void.
    std::vector<Posting> postings;
  };

  virtual ~Noticeboard() = default;

  /// s by the host's `Clock`; or else the system's time when the core was made, plus its steps.
  virtual Result<double> clock() const = 0;
  virtual std::uint64_t writer() const = 0;
  /// Fails if this core is a client that may not write such postings, or if its clock fails.
  virtual Status check_writing(PostingKind kind) const = 0;
  virtual Status post(PostingKind kind, std::uint64_t id, std::vector<std::byte> value) = 0;
  /// What is new of all kinds, whether posted here or at a peer.
  virtual Latest read(Bookmark& bookmark) const = 0;
  /// Those that are new, of the last 1,024.
  virtual std::vector<Burst> bursts(Bookmark& bookmark) const = 0;
  /// None if there is no sea. Followers hear of a change as of a supply that was replaced. Any thread.
  virtual std::optional<Tide> tide() const = 0;
};

}  // namespace dtc
