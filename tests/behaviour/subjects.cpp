#include "tests/behaviour/subjects.hpp"

#include "tests/behaviour/c_backend.hpp"

namespace dtc::test {

std::vector<Subject> subjects() {
  return {
      {"the C++ facade", create_core},
      {"the C API", [](const Settings& settings) { return core_through_c(settings, dtc_create); }},
  };
}

}  // namespace dtc::test
