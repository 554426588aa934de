#include "tests/support/files.hpp"

#include <doctest/doctest.h>

#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>

namespace dtc::test {

std::optional<std::filesystem::path> outside_file(std::string_view relative) {
  const char* root = std::getenv("DTC_TEST_DATA");
  if (root && std::filesystem::exists(std::filesystem::path(root) / relative)) {
    return std::filesystem::path(root) / relative;
  }
  if (std::getenv("CI")) FAIL("CI needs $DTC_TEST_DATA/", relative);
  MESSAGE("skipped: there is no $DTC_TEST_DATA/", relative);
  return std::nullopt;
}

std::string read_file(const std::filesystem::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

TemporaryFolder::TemporaryFolder() {
  std::random_device random;
  do {
    path_ = std::filesystem::temp_directory_path() / ("dtc-test-" + std::to_string(random()));
  } while (!std::filesystem::create_directory(path_));
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TemporaryFolder::write(std::string_view name, std::string_view bytes) const {
  std::ofstream(path_ / name, std::ios::binary) << bytes;
  return path_ / name;
}

}  // namespace dtc::test
