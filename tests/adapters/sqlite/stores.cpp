#include "tests/adapters/sqlite/stores.hpp"

#include <sqlite3.h>

namespace dtc::test {
namespace {

std::shared_ptr<sqlite3> open_and_run(const std::filesystem::path& path, const std::string& sql) {
  sqlite3* database = nullptr;
  CHECK(sqlite3_open(path.c_str(), &database) == SQLITE_OK);
  CHECK(sqlite3_exec(database, sql.c_str(), nullptr, nullptr, nullptr) == SQLITE_OK);
  return {database, sqlite3_close};
}

}  // namespace

Host::Host(const Settings& settings) : core(must(create_core(settings))) {
  must(core.set_command(Clock([time = time](double& now) { now = *time; })));
}

void Host::blast(Vec2 at, double mass) {
  must(core.detonate({at, mass}));
  // No time passes, so nothing is saved unless the test says so.
  do {
    must(core.update(0));
  } while (core.statistics().pending_work > 0);
}

void Host::save_at(double now) {
  *time = now;
  must(core.save());
}

std::string Host::digest() {
  must(core.update(0));
  return must(core.digest());
}

sqlite::Store keep(Core& core, const std::filesystem::path& path, const sqlite::StoreSettings& settings) {
  sqlite::Store store = must(sqlite::Store::open(path, settings));
  must(store.attach(core));
  must(store.resume(core));
  return store;
}

std::string digest_in(const std::filesystem::path& path) {
  Host host;
  must(must(sqlite::Store::open(path, {.access = sqlite::Access::read_only})).resume(host.core));
  return host.digest();
}

std::string make_store(const std::filesystem::path& path) {
  Host host;
  sqlite::Store store = keep(host.core, path, {.journal = true});
  for (int i = 1; i <= 3; ++i) {
    host.blast({5.0 * i, 0});
    host.save_at(i);
  }
  must(store.sync());
  return host.digest();
}

Obstacle::Obstacle(const std::filesystem::path& path) : database_(open_and_run(path, "BEGIN IMMEDIATE")) {}

void run_sql(const std::filesystem::path& path, const std::string& sql) {
  open_and_run(path, sql);
}

}  // namespace dtc::test
