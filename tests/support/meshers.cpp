#include "tests/support/meshers.hpp"

#include "services/visualization/cgal/cgal_mesher.hpp"
#include "services/visualization/simple_mesher.hpp"

namespace dtc::test {

std::vector<NamedMesher> meshers() {
  std::vector<NamedMesher> all{{"simple", simple_triangulate()}};
#ifdef DTC_WITH_CGAL
  all.insert(all.begin(), {"CGAL", cgal_triangulate()});
#endif
  return all;
}

}  // namespace dtc::test
