#include "dtc/local/referee.hpp"

namespace dtc {
namespace {

constexpr std::size_t max_waiting_posts = 1U << 18U;
constexpr double retry_interval = 0.25;  // s

/// Whether pressing alone tells two posts apart.
bool same_soil(const Post& a, const Post& b) {
  return a.loose == b.loose && a.material == b.material && a.height + a.compaction == b.height + b.compaction;
}

bool is_restored_since(const Tile& tile, const StampedPost& report) {
  const std::int32_t slot = slot_of(report.index);
  return tile.posts[slot] == Post{} && tile.stamps && report.stamp < (*tile.stamps)[slot];
}

}  // namespace

Referee::Referee(Ground& ground, Distribution& distribution, double max_report_depth)
    : ground_(ground), distribution_(distribution), max_compaction_(max_report_depth / height_unit) {}

void Referee::judge(double step, FirstError& errors) {
  std::vector<ClientPosts> batches;
  if ((since_retry_ += step) >= retry_interval) {
    since_retry_ = 0;
    batches.swap(waiting_);
    clear();
  }
  std::ranges::move(distribution_.take_reports(), std::back_inserter(batches));
  for (const ClientPosts& batch : batches) {
    std::vector<StampedPost> now;
    std::vector<StampedPost> later;
    for_each_tile_run(batch.posts, [&](TileIndex tile, std::span<const StampedPost> run) {
      const Status status = ground_.prepare(tile);
      if (!status.is(ErrorCode::pending)) errors.note(status);
      std::ranges::copy(run, std::back_inserter(status ? now : later));
    });
    if (!now.empty() && !errors.note(judge(batch.writer, now))) later = batch.posts;
    if (!later.empty()) errors.note(put_off({batch.writer, std::move(later)}));
  }
}

void Referee::clear() {
  waiting_.clear();
  waiting_posts_ = 0;
}

Status Referee::put_off(ClientPosts batch) {
  if (waiting_posts_ + batch.posts.size() > max_waiting_posts) {
    refused_ += batch.posts.size();
    return distribution_.overrule(batch.posts);
  }
  waiting_posts_ += batch.posts.size();
  waiting_.push_back(std::move(batch));
  return {};
}

Status Referee::judge(std::uint64_t writer, std::span<const StampedPost> judged) {
  std::vector<RutReport> reports;
  for (const StampedPost& post : judged)
    reports.push_back({writer, post.index, (credible_press(post) + credible_snow(post)) * height_unit});
  if (Status status = CheckReports{check_}(reports); !status) return status;

  // What is believed in full keeps its stamp. With a new one, it would undo on the client what that has
  // pressed since.
  std::vector<StampedPost> believed;
  for (std::size_t i = 0; i < judged.size(); ++i) {
    if (reports[i].press > 0 && pressed(judged[i], reports[i].press) == judged[i].post)
      believed.push_back(judged[i]);
  }
  if (Status status = distribution_.confirm(believed); !status) return status;

  for (std::size_t i = 0; i < judged.size(); ++i) {
    const auto& [index, said, stamp] = judged[i];
    const Post post = pressed(judged[i], reports[i].press);
    ground_.write(*ground_.find(tile_of(index)), slot_of(index), post);
    if (!same_soil(said, post) || said.compaction > post.compaction ||
        (snow_word(said) != snow_word(post) &&
         snow_of(judged[i], said).depth() < snow_of(judged[i], post).depth()))
      ++refused_;
  }
  return distribution_.overrule(judged);
}

Post Referee::pressed(const StampedPost& report, double allowed) const {
  const Tile& tile = *ground_.find(tile_of(report.index));
  Column column = ground_.column(tile, slot_of(report.index));
  const double depth = std::min<double>(allowed / height_unit, credible_press(report));
  if (depth > 0) column.press(static_cast<std::int32_t>(rounded(depth)));  // NaN allows nothing.
  Post post = column.post();
  const std::int32_t snow = credible_snow(report);
  if (snow > 0 && allowed / height_unit + 0.5 >= credible_press(report) + snow) {
    post.snow_height = report.post.snow_height;
    post.snow_mass = report.post.snow_mass;
    post.snow_time = report.post.snow_time;
  }
  return post;
}

SnowColumn Referee::snow_of(const StampedPost& at, const Post& post) const {
  const TileSnow* snow = ground_.find(tile_of(at.index))->snow.get();
  return snow ? SnowColumn(post, snow->falls[slot_of(at.index)], snow->turnover) : SnowColumn({}, {}, 0);
}

std::int32_t Referee::credible_snow(const StampedPost& report) const {
  const Tile& tile = *ground_.find(tile_of(report.index));
  const std::int32_t slot = slot_of(report.index);
  if (!tile.snow || is_restored_since(tile, report)) return 0;
  // One that is dated ahead would never fill in.
  if (static_cast<std::int32_t>(report.post.snow_time - tile.snow->turnover) > 0) return 0;
  const SnowColumn own = tile.snow_column(slot);
  const SnowColumn said = snow_of(report, report.post);
  if (said.hole() && !own.hole() && std::isfinite(own.fall().ice_load))
    return (own.depth() + 1) * heights_per_snow_unit;
  if (said.hole() || said.mass() != own.mass() || said.depth() + 1 < snow_depth_at(own.mass(), hardest_snow))
    return 0;
  return std::max(own.depth() - said.depth(), 0) * heights_per_snow_unit;
}

std::int32_t Referee::credible_press(const StampedPost& report) const {
  const Tile& tile = *ground_.find(tile_of(report.index));
  const std::int32_t slot = slot_of(report.index);
  const Post& own = tile.posts[slot];
  // Other soil means a lie, or that the ground has been dug or heaped since the client pressed it.
  if (std::isnan(tile.base[slot]) || !same_soil(report.post, own) || report.post.compaction > max_compaction_)
    return 0;
  if (is_restored_since(tile, report)) return 0;
  return std::clamp(report.post.compaction - own.compaction, 0, ground_.column(tile, slot).soft_depth());
}

}  // namespace dtc
