#pragma once

#include "adapters/proxy/interface_fields.hpp"
#include "tests/adapters/proxy/served.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/landmarks.hpp"

namespace dtc::proxy {

DTC_FIELDS(SnowSample, presence, height, original_height, depth, original_depth, mass, density, compaction,
           ice, ice_load, ice_rise);
DTC_FIELDS(SnowTexel, depth, compaction, ice, change);
DTC_FIELDS(Spray, id, at, velocity, mass);

}  // namespace dtc::proxy

namespace dtc::test {

/// A remote core, and the local one that it must match.
struct Twins {
  explicit Twins(proxy::Mode mode = proxy::Mode::blocking, const Settings& settings = {})
      : local(must(create_core(settings))), remote(server.connect(settings, mode)) {}

  void each(const auto& act) {
    for (Core* core : {&local, &remote}) act(*core);
  }

  /// Checks that both give the same, to the bit, and returns it.
  auto same(const auto& ask) {
    const auto expected = ask(local);
    auto found = ask(remote);
    CHECK((proxy::encoded(found) == proxy::encoded(expected)));
    return found;
  }

  Served server;
  Core local;
  Core remote;
};

inline constexpr std::array both_modes{proxy::Mode::blocking, proxy::Mode::pipelined};

/// Hills, with a house, a road and a lake on the line y = 0. Only the host knows of them.
inline void supply_village(Core& core) {
  must(core.set_command(heights_from([](double x, double y) { return 0.3 * std::sin(x / 3) + 0.05 * y; })));
  Feature lake = area_of(3, FeatureKind::water, {{30, -10}, {50, 10}}, 0);
  lake.depth = 2;
  const Feature road{.id = 2,
                     .kind = FeatureKind::road,
                     .form = FeatureForm::line,
                     .points = {{20, -30}, {20, 30}},
                     .width = 5};
  must(core.set_command(must(features_from({house_in(1, {{6, -3}, {11, 3}}), road, lake}))));
}

/// Adds so many m of snow east of the origin.
inline SupplySnow deeper_in_the_east(double more) {
  return SupplySnow([more](std::span<const Vec2> at, std::span<SnowLayer> layers) {
    for (std::size_t i = 0; i < at.size(); ++i) layers[i].depth += at[i].x > 0 ? more : 0;
  });
}

/// Ends the server, and returns when the host has noticed.
inline void lose(Served& server, Core& core) {
  server.kill();
  REQUIRE(eventually([&] { return !core.update(0.01); }));
}

inline void regain(Served& server, Core& core) {
  server.start();
  REQUIRE(eventually([&] { return static_cast<bool>(core.flush()); }));
  settled(core);
}

}  // namespace dtc::test
