#include <dtc/sky.hpp>

#include "services/base/text.hpp"
#include "services/environment/data.hpp"
#include "services/environment/daylight.hpp"
#include "services/environment/ephemeris.hpp"

namespace dtc {

Status validate(const GeoOrigin& geo_origin) {
  return first_failure({check_range("latitude", geo_origin.latitude, -90, 90),
                        check_range("longitude", geo_origin.longitude, -360, 360),
                        check_range("north", geo_origin.north, -360, 360)});
}

Result<Sky> sky_at(const GeoOrigin& geo_origin, double time, const Weather& weather) {
  if (!(time >= earliest_time && time <= latest_time)) {
    return fail(ErrorCode::invalid_argument,
                {"the time must lie in the years 1900 to 2099, and is ", time, " s from 1970"});
  }
  const Status status = first_failure({validate(geo_origin), environment::validate(weather, all_weather)});
  if (!status) return status.error();
  Sky sky = environment::place_luminaries(geo_origin, time);
  environment::add_light(sky, weather);
  return sky;
}

}  // namespace dtc
