#pragma once

#include <memory>
#include <string>

#include <dtc/dtc.hpp>
#include <dtc/sqlite/store.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"

struct sqlite3;

namespace dtc::test {

/// A core whose clock is set by the test.
struct Host {
  explicit Host(const Settings& settings = {});

  /// Digs a crater to its end.
  void blast(Vec2 at, double mass = 0.2);
  /// Sets the clock, and saves.
  void save_at(double now);
  /// After an update.
  std::string digest();

  Core core;
  std::shared_ptr<double> time = std::make_shared<double>(1);
};

/// Opens a store, and attaches and resumes the core.
sqlite::Store keep(Core& core, const std::filesystem::path& path, const sqlite::StoreSettings& settings = {});

/// The digest of a new core that has resumed the store.
std::string digest_in(const std::filesystem::path& path);

/// Makes a store with a journal and a few craters, and gives its digest.
std::string make_store(const std::filesystem::path& path);

/// Holds a store's write lock, so that its commits wait, as for a slow disk.
class Obstacle {
 public:
  explicit Obstacle(const std::filesystem::path& path);

 private:
  std::shared_ptr<sqlite3> database_;
};

/// Runs SQL as another program would.
void run_sql(const std::filesystem::path& path, const std::string& sql);

}  // namespace dtc::test
