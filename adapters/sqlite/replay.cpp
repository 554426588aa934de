#include <algorithm>
#include <cmath>
#include <set>

#include <dtc/sqlite/replay.hpp>

#include "adapters/sqlite/format.hpp"
#include "adapters/sqlite/store_file.hpp"

namespace dtc::sqlite {
namespace {

TimeSpan read_span(Database& database) {
  Rows rows =
      database.query("SELECT time, (SELECT max(time) FROM batches) FROM batches ORDER BY time LIMIT 1");
  if (!rows.next())
    throw Failure{fault(database.path(), "the store has no journal: it was saved without one")};
  return {rows.real(0), rows.real(1)};
}

/// The ground at a time is what the batches from `first` to `last` left.
struct Position {
  std::int64_t first = 0;
  std::int64_t last = 0;
};

Error moved_from() {
  return {ErrorCode::invalid_argument, "this Replay has been moved from"};
}

}  // namespace

class Replay::State {
 public:
  explicit State(const Store& store) : file_(file_of(store)) {}

  TimeSpan span() const { return file_->read(read_span); }
  std::size_t seek(Core& core, double time);

 private:
  void move_to(double time);
  void mark_stale(std::int64_t first, std::int64_t last);
  void show(Core& core, const EntryKey& key) const;

  std::shared_ptr<StoreFile> file_;
  Position position_;
  std::set<EntryKey> stale_;  // Left over after an error.
  bool clearing_ = false;     // The core may have more under a stale key than its entry has.
};

Replay::Replay(std::unique_ptr<State> state) : state_(std::move(state)) {}
Replay::Replay(Replay&& other) noexcept = default;
Replay& Replay::operator=(Replay&& other) noexcept = default;
Replay::~Replay() = default;

Result<Replay> Replay::open(const Store& store) {
  return guarded_value([&] {
    Replay replay(std::make_unique<State>(store));
    require(replay.span().status());
    return replay;
  });
}

Result<TimeSpan> Replay::span() const {
  if (!state_) return moved_from();
  return guarded_value([&] { return state_->span(); });
}

Result<std::size_t> Replay::seek(Core& core, double time) {
  if (std::isnan(time)) return Error{ErrorCode::invalid_argument, "the time to replay to is not a number"};
  if (!state_) return moved_from();
  return guarded_value([&] { return state_->seek(core, time); });
}

std::size_t Replay::State::seek(Core& core, double time) {
  move_to(time);
  std::size_t tiles = 0;
  // The head comes first, so that a core on another terrain refuses before any tile is touched.
  for (; !stale_.empty(); stale_.erase(stale_.begin())) {
    show(core, *stale_.begin());
    if (stale_.begin()->kind == EntryKey::Kind::tile) ++tiles;
  }
  clearing_ = false;
  return tiles;
}

void Replay::State::move_to(double time) {
  const Position from = position_;
  const Position to = file_->read([&](Database& database) {
    Rows rows = database.query(
        "SELECT first, id FROM batches WHERE time <= ? AND sound(seal, id, time, epoch, first) "
        "ORDER BY time DESC, id DESC LIMIT 1",
        time);
    return rows.next() ? Position{rows.integer(0), rows.integer(1)} : Position{};
  });
  if (to.first == from.first) {
    mark_stale(std::min(from.last, to.last) + 1, std::max(from.last, to.last));
  } else {
    mark_stale(from.first, from.last);
    mark_stale(to.first, to.last);
  }
  clearing_ = clearing_ || to.last < from.last || (from.last > 0 && to.first != from.first);
  position_ = to;
}

void Replay::State::mark_stale(std::int64_t first, std::int64_t last) {
  file_->read([&](Database& database) {
    Rows rows = database.query("SELECT kind, x, y FROM journal WHERE batch BETWEEN ? AND ?", first, last);
    while (rows.next()) {
      stale_.insert({static_cast<EntryKey::Kind>(rows.integer(0)), static_cast<std::int32_t>(rows.integer(1)),
                     static_cast<std::int32_t>(rows.integer(2))});
    }
  });
}

void Replay::State::show(Core& core, const EntryKey& key) const {
  const auto latest = [&](Position batches) {
    return file_->read([&](Database& database) {
      Rows rows = database.query(
          "SELECT data FROM journal WHERE kind = ? AND x = ? AND y = ? AND batch BETWEEN ? AND ? "
          "AND sound(seal, kind, x, y, batch, data) ORDER BY batch DESC LIMIT 1",
          number_of(key.kind), key.x, key.y, batches.first, batches.last);
      return rows.next() ? rows.bytes(0) : Bytes();
    });
  };
  const Bytes entry = latest(position_);
  Status status;
  if (clearing_) status = core.load(entry.empty() ? latest({0, INT64_MAX}) : entry, Loading::clear);
  if (status && !entry.empty()) status = core.load(entry, Loading::restore);
  if (!status) throw Failure{fault(file_->path(), status.error().message, status.error().code)};
}

}  // namespace dtc::sqlite
