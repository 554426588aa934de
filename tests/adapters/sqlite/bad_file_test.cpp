#include <sys/resource.h>

#include <csignal>

#include "tests/adapters/sqlite/stores.hpp"
#include "tests/support/dice.hpp"

using namespace dtc;
using namespace dtc::test;
using sqlite::Access;
using sqlite::Store;

namespace {

void check_refused(const std::filesystem::path& path, std::string_view words,
                   ErrorCode code = ErrorCode::bad_file) {
  const std::string before = read_file(path);
  for (const Access access : {Access::create, Access::must_exist, Access::read_only})
    check_error(Store::open(path, {access}), code, words);
  CHECK((read_file(path) == before));
}

/// No file of this process may grow past a size, while the object lasts.
class FullDisk {
 public:
  explicit FullDisk(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &usual_);
    const rlimit lower{bytes, usual_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &lower);
  }
  FullDisk(const FullDisk&) = delete;
  FullDisk& operator=(const FullDisk&) = delete;
  ~FullDisk() {
    setrlimit(RLIMIT_FSIZE, &usual_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  rlimit usual_{};
  void (*handler_)(int);
};

/// Digs and saves until that fails, and notes the last ground that was acknowledged.
Status fill(Host& host, Store& store, std::string& acknowledged) {
  for (int i = 0; i < 100; ++i) {
    host.blast({10.0 * i, 50}, 2);
    must(host.core.save());
    if (Status synced = store.sync(); !synced) return synced;
    acknowledged = host.digest();
  }
  return {};
}

}  // namespace

TEST_CASE("files that are not our stores are refused with the cause, and left as they were") {
  const TemporaryFolder folder;
  check_refused(folder.write("short.txt", "my notes\n"), "not a database");
  check_refused(folder.write("long.txt", std::string(10'000, 'x')), "not a database");
  run_sql(folder / "foreign.db", "PRAGMA journal_mode = WAL; CREATE TABLE state(x)");
  check_refused(folder / "foreign.db", "another program's SQLite file");
  make_store(folder / "later.dtc");
  run_sql(folder / "later.dtc", "PRAGMA user_version = 2");
  check_refused(folder / "later.dtc", "later version 2");
  make_store(folder / "moved.dtc");
  run_sql(folder / "moved.dtc", "UPDATE entries SET y = y + 100 WHERE kind = 1");
  check_refused(folder / "moved.dtc", "does not match its checksum");
  check_error(Store::open(folder.write("empty", ""), {Access::must_exist}), ErrorCode::bad_file, "empty");
  CHECK(std::distance(std::filesystem::directory_iterator(folder / ""), {}) == 6);
}

TEST_CASE("another terrain's store is refused, and left as it was") {
  const TemporaryFolder folder;
  make_store(folder / "a.dtc");
  const std::string before = read_file(folder / "a.dtc");
  {
    Host host({.terrain_name = "elsewhere"});
    Store store = must(Store::open(folder / "a.dtc"));
    check_error(store.resume(host.core), ErrorCode::bad_file, "terrain");
    must(store.attach(host.core));
    host.blast({0, 0});
    CHECK_FALSE(host.core.save());
  }
  CHECK((read_file(folder / "a.dtc") == before));
}

TEST_CASE("a second writer is refused under any name, until the first has gone") {
  const TemporaryFolder folder;
  make_store(folder / "a.dtc");
  std::filesystem::create_symlink(folder / "a.dtc", folder / "link");
  {
    const Store first = must(Store::open(folder / "a.dtc"));
    for (const char* name : {"a.dtc", "link", "a.dtc"})
      check_error(Store::open(folder / name), ErrorCode::busy, "another writer");
    Host host;
    Store reader = must(Store::open(folder / "a.dtc", {Access::read_only}));
    check_error(reader.attach(host.core), ErrorCode::invalid_argument, "read only");
    check_error(reader.set_note("a", "b"), ErrorCode::invalid_argument, "read only");
  }
  CHECK(Store::open(folder / "link"));
}

TEST_CASE("a store that is cut short is refused") {
  const TemporaryFolder folder;
  make_store(folder / "a.dtc");
  const std::string whole = read_file(folder / "a.dtc");
  for (std::size_t size = 50; size < whole.size(); size += 2023) {
    CAPTURE(size);
    check_refused(folder.write("cut.dtc", whole.substr(0, size)), "damaged");
  }
  check_refused(folder.write("cut.dtc", whole.substr(0, whole.size() - 1)), "damaged");
}

TEST_CASE("a flipped bit is refused, or else was in unused space and changes nothing") {
  const TemporaryFolder folder;
  const std::string digest = make_store(folder / "a.dtc");
  const std::string whole = read_file(folder / "a.dtc");
  unsigned refused = 0;
  const unsigned flips = seeds(600);
  for (unsigned seed = 0; seed < flips; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    std::string bytes = whole;
    auto at = static_cast<std::size_t>(dice(0, static_cast<double>(whole.size())));
    if (seed % 3 == 0) at = at / 4096 * 4096 + at % 24;  // In a page's header.
    if (seed % 9 == 0) at = seed / 9 % 100;              // In the file's.
    bytes[at] = static_cast<char>(bytes[at] ^ 1 << static_cast<int>(dice(0, 8)));
    const std::filesystem::path path = folder.write("flipped.dtc", bytes);
    if (const Result<Store> store = Store::open(path); store) {
      CHECK(digest_in(path) == digest);
    } else {
      CHECK(store.is(ErrorCode::bad_file));
      ++refused;
    }
    CHECK((read_file(path) == bytes));
  }
  CHECK(refused > flips / 10);
}

TEST_CASE("a full disk is a clear error that harms nothing, and saving goes on once there is room") {
  const TemporaryFolder folder;
  std::string acknowledged = make_store(folder / "a.dtc");
  Host host;
  Store store = keep(host.core, folder / "a.dtc", {.journal = true});
  Status synced;
  Status saved;
  {
    const FullDisk full(200'000);
    synced = fill(host, store, acknowledged);
    host.blast({0, -50});
    saved = host.core.save();
    CHECK_FALSE(store.sync());
  }
  check_error(synced, ErrorCode::limit_exceeded, "the disk is full");
  check_error(saved, ErrorCode::limit_exceeded, "the disk is full");
  CHECK(digest_in(folder / "a.dtc") == acknowledged);

  must(store.sync());
  must(host.core.save());
  must(store.sync());
  CHECK(digest_in(folder / "a.dtc") == host.digest());
}

TEST_CASE("a store that reached its size opens with what it had acknowledged") {
  const TemporaryFolder folder;
  std::string acknowledged;
  {
    Host host;
    Store store = keep(host.core, folder / "a.dtc", {.max_size = 100'000});
    check_error(fill(host, store, acknowledged), ErrorCode::limit_exceeded, "max_size");
  }
  CHECK(std::filesystem::file_size(folder / "a.dtc") <= 100'000);
  CHECK(digest_in(folder / "a.dtc") == acknowledged);
}
