#include <dtc/dtc.hpp>

#include "dtc/local/local_backend.hpp"
#include "services/base/guard.hpp"

#ifdef DTC_WITH_CGAL
#include "services/visualization/cgal/cgal_mesher.hpp"
#else
#include "services/visualization/simple_mesher.hpp"
#endif

namespace dtc {

Triangulate default_triangulate() {
#ifdef DTC_WITH_CGAL
  return cgal_triangulate();
#else
  return simple_triangulate();
#endif
}

Result<Core> create_core(const Settings& settings) {
  return guarded([&]() -> Result<Core> {
    Result<std::unique_ptr<OpenBackend>> local = make_local_backend(settings, default_triangulate());
    if (!local) return local.error();
    Result<std::unique_ptr<Backend>> backend = in_axes(*std::move(local), settings.axes);
    if (!backend) return backend.error();
    return Backend::into_core(*std::move(backend));
  });
}

}  // namespace dtc
