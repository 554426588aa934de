#include <dtc/dtc.hpp>

#include "dtc/facade/guard.hpp"
#include "dtc/local/local_backend.hpp"

#ifdef DTC_WITH_CGAL
#include "services/visualization/cgal/cgal_mesher.hpp"
#else
#include "services/visualization/simple_mesher.hpp"
#endif

namespace dtc {

Result<Core> create_core(const Settings& settings) {
  return guarded([&]() -> Result<Core> {
#ifdef DTC_WITH_CGAL
    const Triangulate triangulate = cgal_triangulate();
#else
    const Triangulate triangulate = simple_triangulate();
#endif
    Result<std::unique_ptr<Backend>> backend = make_local_backend(settings, triangulate);
    if (backend) backend = in_axes(*std::move(backend), settings.axes);
    if (!backend) return backend.error();
    return Core(*std::move(backend));
  });
}

}  // namespace dtc
