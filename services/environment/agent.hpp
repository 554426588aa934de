#pragma once

#include <atomic>
#include <optional>

#include "services/environment/frustum.hpp"
#include "services/environment/outdoors.hpp"

namespace dtc::environment {

inline constexpr std::uint32_t most_lights = 256;

/// Stands between the models and one IG. It draws the latest of each phenomenon, however often that was set.
/// Any thread.
class Agent {
 public:
  explicit Agent(const AgentSettings& settings) : settings_(settings), lights_(settings.lights) {}

  void set(ReadCamera command) { read_camera_.set(std::move(command)); }
  void set(DrawEnvironment command) { draw_.set(std::move(command)); }
  /// None until it has drawn.
  std::optional<CameraView> camera() const { return camera_.get(); }

  Status draw(const Outdoors& outdoors);

 private:
  struct Picture {
    std::uint64_t number = 0;  // Of its showpiece.
    Vec3 shift;
    std::vector<Sprite> sprites;
    bool is_told = false;  // The IG has it as it is.
    bool is_in_view = false;
  };

  void gather(const Tableau& tableau, const Frustum& frustum, double clock);
  void sort(const Vec3& eye);
  void share_lights(const Tableau& tableau, const Frustum& frustum, const Vec3& eye);

  AgentSettings settings_;
  Shared<ReadCamera> read_camera_;
  Shared<DrawEnvironment> draw_;
  Shared<std::optional<CameraView>> camera_;
  std::atomic<bool> is_drawing_ = false;

  std::map<EffectId, Picture> pictures_;
  std::vector<Visual> visuals_;
  std::vector<EffectId> gone_;
  std::vector<SpriteIndex> order_;
  std::vector<LocalLight> lights_;
  std::optional<EnvironmentFrame> last_;  // Its spans are stale.
};

}  // namespace dtc::environment
