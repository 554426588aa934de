#pragma once

// A core's settings, which point to arrays and to other structs, between the facade and C.

#include "capi/twins.hpp"

namespace dtc::capi {

Settings read_settings(const dtc_settings* given);

/// The twin of the settings, for as long as both this and they last.
class LentSettings {
 public:
  explicit LentSettings(const Settings& settings);
  LentSettings(const LentSettings&) = delete;
  LentSettings& operator=(const LentSettings&) = delete;

  const dtc_settings& c() const { return c_; }

 private:
  std::vector<dtc_soil> soils_;
  std::vector<dtc_named_stratum> strata_;
  dtc_network_settings network_;
  dtc_physics physics_;
  dtc_storage_settings storage_;
  dtc_settings c_{};
};

}  // namespace dtc::capi
