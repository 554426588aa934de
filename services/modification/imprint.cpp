#include "services/modification/imprint.hpp"

namespace dtc {

void press_post(Ground& ground, const Site& site, std::int32_t depth, double compaction_share,
                Imprint::Mark& mark, Spoil& spoil) {
  Column column = ground.column(*site.tile, site.slot);
  depth = std::min(depth, column.soft_depth());
  if (depth <= 0) return;
  // The share applies to the total, so that rounding does not depend on the number of steps.
  const auto pressed = static_cast<std::int32_t>(
      std::clamp<std::int64_t>(rounded((mark.lowered + depth) * compaction_share) - mark.pressed, 0, depth));
  column.press(pressed);
  if (pressed < depth) spoil.add(column.scrape(depth - pressed));
  mark.lowered += site.post().height - column.post().height;
  mark.pressed += pressed;
  ground.write(*site.tile, site.slot, column.post());
}

}  // namespace dtc
