#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/files.hpp"

namespace dtc::test {

/// Asks until the answer is yes, for up to a minute.
bool eventually(const std::function<bool()>& condition);

/// How a process ended.
struct Ending {
  int status = -1;  ///< -1 if a signal ended it.
  std::string out;
  std::string err;
  double memory = 0;  ///< MB resident at the peak.
};

/// A program that dies with this object, or with this process.
class Process {
 public:
  /// The first word is the program's path.
  explicit Process(std::vector<std::string> words);
  ~Process();

  /// All that it has printed: its errors, and then the rest.
  std::string output() const { return read_file(folder_ / "err") + read_file(folder_ / "out"); }
  bool prints(std::string_view words) const;
  /// Waits for these words, and gives the rest of their line. Throws if they do not come.
  std::string line_after(std::string_view words) const;
  Ending wait();
  void signal(int number) const;

 private:
  TemporaryFolder folder_;
  int id_ = 0;
};

}  // namespace dtc::test
