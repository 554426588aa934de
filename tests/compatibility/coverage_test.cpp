// A fixture guards only what it holds.
#include <sqlite3.h>

#include <set>

#include "proto/wire.pb.h"
#include "services/distribution/codec.hpp"
#include "tests/compatibility/releases.hpp"
#include "tests/support/files.hpp"

using namespace dtc;
using namespace dtc::test;

namespace {

using Kinds = std::set<std::string>;

void add_patches(Kinds& kinds, std::span<const std::byte> bytes, const Message& message) {
  wire::Envelope envelope;
  REQUIRE(envelope.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())));
  for (const wire::Patch& patch : envelope.posts().patches()) {
    const bool is_plain = patch.code().starts_with(std::string_view("\xff\0", 2));
    std::size_t posts = 0;
    bool has_snow = false;
    for (const StampedPost& each : message.posts) {
      if (tile_of(each.index) != TileIndex{patch.x(), patch.y()}) continue;
      ++posts;
      has_snow = has_snow || marks_snow(each.post);
    }
    kinds.insert(std::string(is_plain ? "plain" : "packed") + (has_snow ? " snow" : " soil"));
    if (is_plain && posts <= 128) kinds.insert("haste");
  }
}

void add_kinds(Kinds& kinds, std::span<const std::byte> bytes) {
  const Message message = must(decode(bytes));
  add_patches(kinds, bytes, message);
  for (const RecordSlice& slice : message.records)
    kinds.insert("record " + std::to_string(static_cast<int>(slice.record.key.kind)));
  const Repair repair = message.repair.value_or(Repair{});
  const Heartbeat heartbeat = message.heartbeat.value_or(Heartbeat{});
  for (const auto& [kind, is_there] :
       {std::pair{"epoch", message.epoch != 0},
        {"echo", !heartbeat.echoes.empty()},
        {"log", heartbeat.records.has_value()},
        {"missing", !repair.missing.empty()},
        {"question", !repair.questions.empty()},
        {"listing", !repair.listings.empty()},
        {"whole", !message.wholes.empty()},
        {"wants", !message.wants.empty()},
        {"holds", message.holds.has_value()},
        {message.role == NetworkRole::client ? "client's note" : "authority's note",
         !message.notes.empty()}}) {
    if (is_there) kinds.insert(kind);
  }
}

Kinds kinds_in_capture(const std::filesystem::path& path) {
  Kinds kinds;
  for (const Packet& packet : read_capture(path)) add_kinds(kinds, packet.bytes);
  return kinds;
}

Kinds kinds_in_store(const std::filesystem::path& path) {
  const TemporaryFolder folder;
  sqlite3* database = nullptr;
  sqlite3_stmt* rows = nullptr;
  REQUIRE(sqlite3_open(folder.write("store.dtc", read_file(path)).c_str(), &database) == SQLITE_OK);
  REQUIRE(sqlite3_prepare_v2(database, "SELECT data FROM entries", -1, &rows, nullptr) == SQLITE_OK);
  Kinds kinds;
  while (sqlite3_step(rows) == SQLITE_ROW) {
    add_kinds(kinds, {static_cast<const std::byte*>(sqlite3_column_blob(rows, 0)),
                      static_cast<std::size_t>(sqlite3_column_bytes(rows, 0))});
  }
  sqlite3_finalize(rows);
  sqlite3_close(database);
  return kinds;
}

void check_holds(const Kinds& found, const Kinds& wanted) {
  for (const std::string& kind : wanted) CHECK_MESSAGE(found.contains(kind), kind);
}

}  // namespace

TEST_CASE("each release's fixtures hold every kind of entry and of message") {
  for_each_release([](const std::filesystem::path& release) {
    const Kinds state{"epoch",    "packed soil", "packed snow", "record 2", "record 3",
                      "record 4", "record 5",    "record 6",    "record 7"};
    const Kinds stored = kinds_in_store(release / "store.dtc");
    check_holds(stored, state);
    check_holds(stored, {"plain soil", "plain snow"});
    const Kinds sent = kinds_in_capture(release / "peers.bin");
    check_holds(sent, state);
    check_holds(sent, {"haste", "echo", "log", "missing", "question", "listing", "whole", "wants", "holds"});
    check_holds(kinds_in_capture(release / "authority.bin"), {"client's note", "authority's note"});
  });
}
