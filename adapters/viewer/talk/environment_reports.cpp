#include "adapters/viewer/talk/environment_reports.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "services/base/vector_math.hpp"

// These hold only numbers and our own words, and thousands of them a second. So they are printed directly,
// each to the digits that show.

namespace dtc::viewer {
namespace {

constexpr std::array kinds{"smoke", "dust", "cloud", "flare", "flash"};

/// JSON has no infinity.
double finite(double value) {
  return std::isnan(value) ? 0 : std::clamp(value, -1e30, 1e30);
}

std::string of(const Colour& colour) {
  return fmt::format("[{:.4g},{:.4g},{:.4g}]", finite(colour[0]), finite(colour[1]), finite(colour[2]));
}

std::string of(const Luminary& body) {
  const auto& [x, y, z] = body.direction;
  return fmt::format(R"({{"direction":[{:.4f},{:.4f},{:.4f}],"illuminance":{:.4g},"colour":{}}})", x, y, z,
                     finite(body.illuminance), of(body.colour));
}

std::string of(const HazeLook& haze, double level) {
  return fmt::format(R"({{"extinction":{:.4g},"level":{:.1f},"scaleHeight":{:.4g},"fogExtinction":{:.4g},)"
                     R"("fogTop":{:.1f},"colour":{}}})",
                     finite(haze.extinction), level, finite(haze.scale_height), finite(haze.fog_extinction),
                     finite(haze.fog_top), of(haze.colour));
}

std::string of(const Weather& weather) {
  std::vector<std::string> data;
  for (std::size_t i = 0; i < weather_data_count; ++i) {
    const auto datum = static_cast<Datum>(i);
    data.push_back(fmt::format(R"("{}":{:.6g})", name_of(datum), value_of(weather, datum)));
  }
  return fmt::format("{{{}}}", fmt::join(data, ","));
}

std::string of(const Sprite& sprite) {
  const auto& [centre, axis, size, opacity, colour, luminance, texture, age, seed] = sprite;
  return fmt::format(
      "[{:.2f},{:.2f},{:.2f},{:.3g},{:.3g},{:.3g},{:.2f},{:.3f},{:.2g},{:.2g},{:.2g},{:.3g},{},{}]", centre.x,
      centre.y, centre.z, size.x, size.y, size.z, std::atan2(axis.y, axis.x), opacity, colour[0], colour[1],
      colour[2], finite(luminance), static_cast<int>(texture), seed);
}

std::string of(const Visual& visual) {
  std::vector<std::string> sprites;
  for (const Sprite& sprite : visual.sprites) sprites.push_back(of(sprite));
  return fmt::format(R"({{"id":"{}","kind":"{}","sprites":[{}]}})", visual.id,
                     kinds.at(static_cast<std::size_t>(visual.kind)), fmt::join(sprites, ","));
}

std::string of(const LocalLight& light) {
  return fmt::format(
      R"({{"id":"{}","at":[{:.2f},{:.2f},{:.2f}],"intensity":{:.3g},"colour":{},"cone":{:.3f}}})", light.id,
      light.at.x, light.at.y, light.at.z, finite(light.intensity), of(light.colour),
      std::cos(radians(light.cone)));
}

}  // namespace

std::string to_json(const Outlook& outlook) {
  const Sky& sky = outlook.sky;
  return fmt::format(
      R"({{"type":"sky","time":{:.0f},"rate":{},"sun":{},"moon":{},"diffuse":{:.4g},"zenith":{},)"
      R"("horizon":{},"glow":{},"haze":{},"weather":{},"wetness":{:.3f},"frostDepth":{:.3f}}})",
      sky.time, outlook.rate, of(sky.sun), of(sky.moon), finite(sky.diffuse), of(sky.zenith), of(sky.horizon),
      of(sky.glow), of(outlook.haze, outlook.ground_level), of(outlook.weather), outlook.ground.wetness,
      finite(outlook.ground.frost_depth));
}

std::string to_json(const VisualNews& news) {
  std::vector<std::string> set;
  std::vector<std::string> moved;
  std::vector<std::string> gone;
  std::vector<std::string> lamps;
  for (const Visual* visual : news.set) set.push_back(of(*visual));
  for (const auto& [id, by] : news.moved)
    moved.push_back(fmt::format(R"({{"id":"{}","by":[{:.2f},{:.2f},{:.2f}]}})", id, by.x, by.y, by.z));
  for (const EffectId id : news.gone) gone.push_back(fmt::format(R"("{}")", id));
  for (const LocalLight& light : news.lights) {
    if (light.id != 0) lamps.push_back(of(light));
  }
  return fmt::format(R"({{"type":"visuals","set":[{}],"moved":[{}],"gone":[{}],"lamps":[{}]}})",
                     fmt::join(set, ","), fmt::join(moved, ","), fmt::join(gone, ","), fmt::join(lamps, ","));
}

}  // namespace dtc::viewer
