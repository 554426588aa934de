#include "services/mobility/relief.hpp"

namespace dtc::mobility {
namespace {

constexpr double samples_per_node = 25;
constexpr double lane_offset = 0.4;  // As a share of the mover's width.
constexpr double negligible = 0.25;  // As a share of the step that it climbs.

/// Replaces each value by the extreme of the `window` that starts there, in passes that double it.
void slide(std::vector<double>& values, std::size_t window, auto extreme) {
  for (std::size_t covered = 1; covered < window;) {
    const std::size_t shift = std::min(covered, window - covered);
    for (std::size_t i = 0; i + shift < values.size(); ++i) values[i] = extreme(values[i], values[i + shift]);
    values.resize(values.size() - shift);
    covered += shift;
  }
}

int whole(double value) {
  return static_cast<int>(std::floor(value));
}

}  // namespace

double Relief::Raster::nearest(Vec2 place) const {
  const double x = (place.x - origin.x) / step + 0.5;
  const double y = (place.y - origin.y) / step + 0.5;
  if (!(x >= 0 && y >= 0 && x < columns && y < rows)) return 0;
  return values[static_cast<std::size_t>(y) * columns + static_cast<std::size_t>(x)];
}

double Relief::Raster::bilinear(Vec2 place) const {
  const Vec2 at = (place - origin) * (1 / step);
  const int x = std::clamp(whole(at.x), 0, columns - 2);
  const int y = std::clamp(whole(at.y), 0, rows - 2);
  const double* low = &values[static_cast<std::size_t>(y) * columns + x];
  const double* high = low + columns;
  const double south = low[0] + (low[1] - low[0]) * (at.x - x);
  return south + (high[0] + (high[1] - high[0]) * (at.x - x) - south) * (at.y - y);
}

Status Relief::read(const Landscape& land, const Box2& box) {
  step_ = node_spacing_ / samples_per_node;
  if (const Box2 changed = land.changed_within(box); !is_empty(changed)) {
    if (Status status = read_changes(land, changed); !status) return status;
  }
  return land.settings.base_step > 0 ? read_base(land, box) : Status{};
}

Status Relief::read_changes(const Landscape& land, const Box2& box) {
  // Of posts that are closer than a lane's samples, only some are read: the same ones for every box.
  const int stride = std::max(1, whole(step_ / land.ground.spacing() + 1e-9));
  const double step = stride * land.ground.spacing();
  const PostIndex first{whole(box.min.x / step), whole(box.min.y / step)};
  const int columns = whole(box.max.x / step) + 2 - first.x;
  const int rows = whole(box.max.y / step) + 2 - first.y;
  changes_ = {{first.x * step, first.y * step}, step, columns, rows, {}};
  changes_.values.resize(static_cast<std::size_t>(columns) * rows);
  const PostBox posts{{first.x * stride, first.y * stride},
                      {(first.x + columns - 1) * stride, (first.y + rows - 1) * stride}};
  if (stride == 1) {
    if (Status status = land.ground.read_changes(posts, changes_.values); !status) return status;
  } else {
    std::vector<double> row(posts.max.x - posts.min.x + 1);
    for (std::size_t y = 0; std::cmp_less(y, rows); ++y) {
      const int north = posts.min.y + static_cast<int>(y) * stride;
      if (Status status = land.ground.read_changes({{posts.min.x, north}, {posts.max.x, north}}, row);
          !status) {
        return status;
      }
      for (std::size_t x = 0; std::cmp_less(x, columns); ++x)
        changes_.values[y * columns + x] = row[x * stride];
    }
  }

  const GridPoint low = land.node_at(changes_.origin);
  const GridPoint high = land.node_at(changes_.origin + Vec2{columns * step, rows * step});
  rough_ = {land.place_of(low), node_spacing_, high.x - low.x + 1, high.y - low.y + 1, {}};
  rough_.values.resize(static_cast<std::size_t>(rough_.columns) * rough_.rows);
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      const double change = changes_.values[static_cast<std::size_t>(y) * columns + x];
      if (std::abs(change) <= negligible * mover_.step) continue;
      if (!std::isfinite(change)) {
        return fail(ErrorCode::command_failed, {"the 'read changes' command gave a change of ", change});
      }
      const GridPoint node = land.node_at(changes_.origin + Vec2{x * step, y * step});
      rough_.values[static_cast<std::size_t>(node.y - low.y) * rough_.columns + (node.x - low.x)] = 1;
    }
  }
  return {};
}

Status Relief::read_base(const Landscape& land, const Box2& box) {
  const double step = land.settings.base_step;
  const Vec2 origin = Vec2{std::floor(box.min.x / step), std::floor(box.min.y / step)} * step;
  base_ = {
      origin, step, whole((box.max.x - origin.x) / step) + 2, whole((box.max.y - origin.y) / step) + 2, {}};
  std::vector<Vec2> places;
  for (int y = 0; y < base_.rows; ++y) {
    for (int x = 0; x < base_.columns; ++x) places.push_back(origin + Vec2{x * step, y * step});
  }
  if (changes_.values.empty()) return land.heights(places, base_.values);
  std::vector<GroundSample> samples;
  Status status = land.samples(places, samples);
  for (const GroundSample& sample : samples) base_.values.push_back(sample.height - sample.change);
  return status;
}

bool Relief::is_rough(const Segment& way) const {
  if (!base_.values.empty()) return true;
  if (rough_.values.empty()) return false;
  const Box2 near = padded(bounds(way), (node_spacing_ + mover_.width) / 2);
  const Vec2 low = (near.min - rough_.origin) * (1 / rough_.step);
  const Vec2 high = (near.max - rough_.origin) * (1 / rough_.step);
  for (int y = std::max(0, whole(low.y + 0.5)); y <= std::min(rough_.rows - 1, whole(high.y + 0.5)); ++y) {
    for (int x = std::max(0, whole(low.x + 0.5)); x <= std::min(rough_.columns - 1, whole(high.x + 0.5));
         ++x) {
      if (rough_.values[static_cast<std::size_t>(y) * rough_.columns + x] != 0) return true;
    }
  }
  return false;
}

double Relief::trace(const Segment& way, const Incline& incline, double offset, std::vector<double>& lane) {
  // A lane reaches half a node spacing beyond each end, so that a wall at a node is seen whole.
  const double run = length(way.to - way.from);
  const Vec2 ahead = (way.to - way.from) * (1 / run);
  const Vec2 middle = (way.from + way.to) * 0.5 + left_of(ahead) * offset;
  const int spanned = whole(mover_.gap / step_ + 1e-9);
  const int half = whole((run + node_spacing_) / 2 / step_) + spanned;
  raw_.clear();
  for (int i = -half; i <= half; ++i) {
    const Vec2 place = middle + ahead * (i * step_);
    if (surface_) {
      raw_.push_back(surface_(place));
      continue;
    }
    const double base =
        base_.values.empty() ? incline.along * i * step_ + incline.across * offset : base_.bilinear(place);
    raw_.push_back(base + changes_.nearest(place));
  }
  if (std::ranges::any_of(raw_, [](double height) { return std::isnan(height); })) return no_height;
  // A morphological closing.
  lane = raw_;
  slide(lane, spanned + 1, [](double a, double b) { return std::max(a, b); });
  slide(lane, spanned + 1, [](double a, double b) { return std::min(a, b); });
  double deepest = 0;
  for (std::size_t i = 0; i < lane.size(); ++i) deepest = std::max(deepest, lane[i] - raw_[i + spanned]);
  return deepest;
}

void Relief::assess_lane(std::span<const double> lane, double limit, Passage& passage) const {
  // The largest rise or fall between two samples, beyond what the steepest slope would make.
  double excess = 0;
  double lowest = infinity;
  double highest = -infinity;
  for (const double height : lane) {
    lowest = std::min(lowest + limit * step_, height);
    highest = std::max(highest - limit * step_, height);
    excess = std::max({excess, height - lowest, highest - height});
  }
  if (excess <= mover_.step) return passage.slow(1 / (1 + 3 * excess / mover_.step));
  const auto bottom = std::ranges::min_element(raw_);
  const double rims =
      std::min(*std::max_element(raw_.begin(), bottom + 1), *std::max_element(bottom, raw_.end()));
  passage.close(rims - *bottom > mover_.step ? Hindrance::gap : Hindrance::step);
}

void Relief::assess(const Segment& way, const Incline& incline, Passage& passage) {
  const double offset = lane_offset * mover_.width;
  const std::array offsets{0.0, offset, -offset};
  const std::size_t count = mover_.gait == Gait::feet ? 1 : 3;
  double slope = 0;
  for (std::size_t i = 0; i < count; ++i) {
    std::vector<double>& lane = lanes_[i];
    const double filled = trace(way, incline, offsets[i], lane);
    if (std::isnan(filled)) return passage.close(Hindrance::no_ground);
    if (filled > mover_.step) passage.slow(1.0 / 3);
    assess_lane(lane, incline.limit, passage);
    if (passage.hindrance != Hindrance::none) return;
    slope += (lane.back() - lane.front()) / (static_cast<double>((lane.size() - 1) * count) * step_);
  }
  // Digging may ease a hill that is too steep, but ruts on it do not.
  if (std::min(std::abs(slope), std::abs(incline.along)) > incline.limit) passage.close(Hindrance::slope);
  passage.slope = std::clamp(slope, -incline.limit, incline.limit);

  double worst = 0;
  double mean = incline.across;
  if (count == 3) {
    mean = 0;
    for (std::size_t i = 0; i < lanes_[1].size(); ++i) {
      worst = std::max(worst, std::abs(lanes_[1][i] - lanes_[2][i]));
      mean += (lanes_[1][i] - lanes_[2][i]) / (2 * offset * static_cast<double>(lanes_[1].size()));
    }
  }
  if (worst > mover_.step + 2 * offset * mover_.max_side_slope ||
      std::min(std::abs(mean), std::abs(incline.across)) > mover_.max_side_slope) {
    passage.close(Hindrance::side_slope);
  }
}

}  // namespace dtc::mobility
