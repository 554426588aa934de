#pragma once

// What a page is told of the environment. page/environment-messages.ts documents these.

#include <string>
#include <vector>

#include <dtc/environment_agent.hpp>
#include <dtc/ground.hpp>

namespace dtc::viewer {

struct Outlook {
  Sky sky;
  HazeLook haze;
  Weather weather;
  double rate = 0;
  double ground_level = 0;
  Condition ground;
};

struct VisualNews {
  std::vector<const Visual*> set;
  std::vector<std::pair<EffectId, Vec3>> moved;
  std::vector<EffectId> gone;
  std::span<const LocalLight> lights;
};

std::string to_json(const Outlook& outlook);
std::string to_json(const VisualNews& news);

}  // namespace dtc::viewer
