#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace dtc::test {

/// A file or folder below $DTC_TEST_DATA. Where it is absent the test should return: that prints a
/// message, or fails the test if $CI is set.
std::optional<std::filesystem::path> outside_file(std::string_view relative);

std::string read_file(const std::filesystem::path& path);

/// A new, empty folder that goes with the object.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }
  /// Writes the bytes as they are, and returns the file's path.
  std::filesystem::path write(std::string_view name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

}  // namespace dtc::test
