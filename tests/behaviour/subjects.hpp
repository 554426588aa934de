#pragma once

#include <functional>
#include <string>
#include <vector>

#include <dtc/dtc.hpp>

namespace dtc::test {

/// One way to have a core.
struct Subject {
  std::string name;
  /// Each core has ground of its own.
  std::function<Result<Core>(const Settings&)> create;
  bool remote = false;     ///< It refuses the inner-loop commands.
  bool pipelined = false;  ///< Only its digests must be equal, and it shows a change some frames late.
};

/// The C++ facade comes first, and the others must do as it does.
std::vector<Subject> subjects();

}  // namespace dtc::test
