#pragma once

#include <dtc/environment.h>
#include <dtc/sea.h>
#include <dtc/snow.h>
#include <dtc/feature.hpp>
#include <dtc/mesher.hpp>

#include "tests/capi/c_host.hpp"
#include "tests/capi/call.hpp"

namespace dtc::test {

/// One thing of each kind, and a call that succeeds on them for every function that returns a status.
class Workbench {
 public:
  Workbench();
  Workbench(const Workbench&) = delete;
  Workbench& operator=(const Workbench&) = delete;
  ~Workbench();

  /// Always in the same order. Make only one of them.
  std::vector<Call> calls();

  // Their things are gone, and others have been made since.
  dtc_modifier_id removed_modifier{};
  dtc_view_id removed_view{};
  dtc_snapshot_id removed_snapshot{};
  dtc_mover_id removed_mover{};
  dtc_route_id removed_route{};
  dtc_agent_id removed_agent{};

 private:
  std::vector<Call> core_calls();
  std::vector<Call> ground_calls();
  std::vector<Call> modifier_calls();
  std::vector<Call> feature_calls();
  std::vector<Call> view_calls();
  std::vector<Call> network_calls();
  std::vector<Call> mobility_calls();
  std::vector<Call> snow_calls();
  std::vector<Call> weather_calls();
  std::vector<Call> environment_calls();
  std::vector<Call> sea_calls();
  void set_up_environment();
  void set_up_mobility();
  void set_up_sea();
  void set_up_snow();

  CCore core_;
  dtc_modifier_id modifier_{};
  dtc_view_id view_{};
  dtc_snapshot_id snapshot_{};
  dtc_terrain* heights_ = nullptr;
  dtc_terrain* triangles_ = nullptr;
  dtc_terrain* features_ = nullptr;
  dtc_simulated_link* link_ = nullptr;
  dtc_simulated_link_end* end_ = nullptr;
  dtc_mobility* mobility_ = nullptr;
  dtc_mover_id mover_{};
  dtc_route_id route_{};
  dtc_environment* environment_ = nullptr;
  dtc_agent_id agent_{};
  dtc_effect_id effect_ = 0;
  dtc_sea* sea_ = nullptr;
  dtc_sea_buffer* sea_buffer_ = nullptr;
  dtc_modifier_id hull_{};

  // Where the calls leave what they make.
  dtc_core* made_core_ = nullptr;
  dtc_terrain* made_terrain_ = nullptr;
  dtc_simulated_link* made_link_ = nullptr;
  dtc_simulated_link_end* made_end_ = nullptr;
  dtc_mobility* made_mobility_ = nullptr;
  dtc_environment* made_environment_ = nullptr;
  dtc_sea* made_sea_ = nullptr;
  dtc_sea_buffer* made_sea_buffer_ = nullptr;
  dtc_weather weather_ = by(dtc_default_weather);
  std::array<char, DTC_UTC_TEXT_SIZE> utc_{};
  std::vector<Triangle> triangle_list_;
  std::vector<Face> face_list_;
  std::vector<Feature> feature_list_;
  FeatureState damage_;
  std::vector<std::byte> byte_list_;
  std::array<float, 3> floats_{};
  std::array<char, DTC_DIGEST_SIZE> digest_{};
  std::array<char, DTC_SNOW_RULES_SIZE> rules_{};
};

}  // namespace dtc::test
