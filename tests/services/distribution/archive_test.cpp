#include <map>

#include "tests/support/checks.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

using Bytes = std::vector<std::byte>;

/// A core with a store in memory.
struct Saver {
  Core core = core_on("dry-sand");
  std::map<EntryKey, Bytes> entries;
  std::size_t written = 0;
  bool committed = false;
  Status answer;

  Saver() {
    sure(core.set_command(Save([this](const SaveBatch& batch) {
      if (!answer) return answer;
      for (const Entry& entry : batch.entries)
        entries[entry.key].assign(entry.data.begin(), entry.data.end());
      written += batch.entries.size();
      committed = batch.last;
      return answer;
    })));
  }

  void blast(Vec2 at, double tnt = 5) {
    sure(core.detonate({at, tnt}));
    settle(core);
    sure(core.save());
  }

  void load(const std::map<EntryKey, Bytes>& stored, Loading how) {
    for (const auto& [key, data] : stored) sure(core.load(data, how));
    sure(core.update(0));
  }

  std::string digest() const { return sure(core.digest()); }
};

TEST_CASE("what has changed is saved at the interval, over several frames, and comes again after a failure") {
  Saver first;
  first.answer = Error{ErrorCode::bad_file, "disk full"};
  must(first.core.detonate({{0, 0}, 2000}));
  while (must(first.core.update(0)), first.core.statistics().pending_work > 0) {
  }
  check_error(first.core.update(1), ErrorCode::bad_file, "disk full");
  first.answer = {};
  must(first.core.update(1));
  CHECK(first.written > 0);
  CHECK(!first.committed);
  for (int i = 0; i < 50; ++i) must(first.core.update(0));
  CHECK(first.committed);
  CHECK(first.core.statistics().unsaved_tiles == 0);

  Saver second;
  second.load(first.entries, Loading::resume);
  CHECK(second.digest() == first.digest());
  must(second.core.save());
  CHECK(second.written == 0);
  Saver third;
  third.load(first.entries, Loading::merge);
  must(third.core.save());
  CHECK(third.entries == first.entries);
}

TEST_CASE("merged entries hold what two cores would have agreed on") {
  Saver a;
  Saver b;
  a.blast({0, 0});
  b.blast({1.5, 0.5});
  std::map<EntryKey, Bytes> merged = a.entries;
  for (const auto& [key, data] : b.entries) {
    if (merged.try_emplace(key, data).second) continue;
    const Bytes other_way = must(merge_entries(data, merged[key]));
    merged[key] = must(merge_entries(merged[key], data));
    CHECK(merged[key] == other_way);
  }
  Saver both;
  both.load(merged, Loading::resume);
  connect(b.core, a.core);
  must(b.core.flush());
  must(a.core.update(0));
  CHECK(both.digest() == a.digest());
  CHECK(both.digest() != b.digest());
  check_error(merge_entries(merged.begin()->second, merged.rbegin()->second), ErrorCode::invalid_argument,
              "keys");
}

TEST_CASE("a reset voids what was stored before it, unless that is restored") {
  Saver saver;
  saver.blast({0, 0});
  const auto checkpoint = saver.entries;
  const std::string then = saver.digest();
  must(saver.core.reset());
  saver.blast({30, 0});
  Saver resumed;
  resumed.load(saver.entries, Loading::resume);
  CHECK(must(resumed.core.height({0, 0})) == 0);
  CHECK(resumed.digest() == saver.digest());
  must(saver.core.reset());
  saver.load(checkpoint, Loading::restore);
  CHECK(saver.digest() == then);
}

TEST_CASE("an entry that is damaged, or of another terrain, is refused with the reason") {
  Saver saver;
  saver.blast({0, 0});
  Bytes entry = saver.entries.rbegin()->second;
  check_error(must(create_core({.terrain_name = "moon"})).load(entry), ErrorCode::bad_file, "terrain_name");
  check_error(saver.core.receive(entry), ErrorCode::bad_message, "no sender");
  entry[entry.size() / 2] ^= std::byte{4};
  check_error(saver.core.load(entry), ErrorCode::bad_file, "damaged");
  check_error(core_on("dry-sand").save(), ErrorCode::invalid_argument, "no 'save' command");
}

}  // namespace
}  // namespace dtc::test
