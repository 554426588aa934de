#include <dtc/core_mobility.hpp>

#include "dtc/facade/conversion.hpp"

namespace dtc {

Result<Mobility> connect_mobility(Core& core, const Settings& core_settings, const MobilitySettings& settings,
                                  GroundChanged also) {
  if (const Status status = validate(core_settings.axes); !status) return status.error();
  MobilityGround ground{ReadHeights(&Core::heights, &core),
                        ReadSamples(&Core::samples, &core),
                        ReadChanges(&Core::read_changes, &core),
                        {core.soils().begin(), core.soils().end()},
                        core_settings.grid.spacing};
  if (core_settings.axes != Axes{}) {
    const Conversion inward = Conversion::to_core(core_settings.axes);
    ground.heights = ReadHeights([&core, inward](std::span<const Vec2> at, std::span<double> heights) {
      Status status = core.heights(inward.inverse()(at), heights);
      for (double& height : heights) height = inward.height(height);
      return status;
    });
    ground.samples = ReadSamples([&core, inward](std::span<const Vec2> at, std::span<GroundSample> samples) {
      Status status = core.samples(inward.inverse()(at), samples);
      for (GroundSample& sample : samples) sample = inward(sample);
      return status;
    });
  }
  Result<Mobility> mobility = Mobility::create(std::move(ground), settings);
  if (!mobility) return mobility;
  const Result<std::vector<PostBox>> changed = core.changed_posts();
  if (!changed) return changed.error();
  if (const Status status = mobility->ground_changed(*changed); !status) return status.error();
  const Status status = core.set_command(GroundChanged(
      [listener = mobility->listener(), also = std::move(also)](std::span<const PostBox> posts) {
        const Status heard = listener(posts);
        const Status passed_on = also(posts);
        return heard ? passed_on : heard;
      }));
  if (!status) return status.error();
  return mobility;
}

}  // namespace dtc
