#pragma once

#include <string>
#include <string_view>

namespace dtc::cli {

/// A progress bar on standard error, if that is a terminal. It is wiped when the object goes.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(std::string_view task, double done, double total);

 private:
  bool on_terminal_;
  std::string shown_;
};

}  // namespace dtc::cli
