#include "services/ground/queries.hpp"

#include "services/base/curves.hpp"

namespace dtc {
namespace {

/// Places looked up under one hold of the ground's lock.
constexpr std::size_t batch = 64;

double change_at(Ground::Reader& reader, const Grid& grid, Vec2 at) {
  return height_unit * bilinear(grid, at, [&](PostIndex post) { return reader(post).height; });
}

Status sample_batch(const Ground& ground, std::span<const Vec2> at, std::span<GroundSample> samples) {
  const double step = ground.grid().spacing / 2;
  const std::array<Vec2, 5> star{{{0, 0}, {-step, 0}, {step, 0}, {0, -step}, {0, step}}};
  std::vector<Vec2> places;
  places.reserve(at.size() * star.size());
  for (const Vec2 place : at) {
    for (const Vec2 offset : star) places.push_back(place + offset);
  }
  std::vector<double> heights(places.size());
  Status surface = query_heights(ground, places, heights);
  if (!surface && !surface.is(ErrorCode::pending)) return surface;
  std::vector<SoilProfile> profiles(at.size());
  Status strata = ground.base().profiles(at, profiles);
  if (!strata && !strata.is(ErrorCode::pending)) return strata;

  Ground::Reader reader(ground);
  for (std::size_t i = 0; i < at.size(); ++i) {
    const double* z = &heights[i * star.size()];
    if (!strata || std::isnan(z[0])) {
      samples[i].presence = strata && surface ? Presence::none : Presence::pending;
      continue;
    }
    const Column column(reader(nearest_post(ground.grid(), at[i])), profiles[i], ground.soils());
    samples[i] = {
        Presence::ground,
        z[0],
        normalized({-slope_across(z[1], z[0], z[2], step), -slope_across(z[3], z[0], z[4], step), 1}),
        column.soil(),
        change_at(reader, ground.grid(), at[i]),
        column.loose_height() * height_unit,
        column.post().compaction * height_unit};
  }
  if (!reader.status()) std::ranges::fill(samples, GroundSample{});
  return reader.status();
}

}  // namespace

Status check_places(std::span<const Vec2> at, std::size_t answers) {
  if (Status status = check_room(at.size(), "places", answers); !status) return status;
  const auto bad = std::ranges::find_if(at, [](Vec2 place) { return !finite(place); });
  if (bad == at.end()) return {};
  return fail(ErrorCode::invalid_argument, {"place ", bad - at.begin(), " of a query is not finite: ", *bad});
}

Status query_heights(const Ground& ground, std::span<const Vec2> at, std::span<double> heights) {
  if (Status status = check_places(at, heights.size()); !status) return status;
  Status status = ground.base().heights(at, heights);
  if (!status && !status.is(ErrorCode::pending)) {
    std::ranges::fill(heights, no_height);
    return status;
  }
  for (std::size_t first = 0; first < at.size(); first += batch) {
    Ground::Reader reader(ground);
    for (std::size_t i = first; i < std::min(first + batch, at.size()); ++i) {
      heights[i] += change_at(reader, ground.grid(), at[i]);
    }
    if (!reader.status()) {
      std::ranges::fill(heights, no_height);
      return reader.status();
    }
  }
  return status;
}

Status query_samples(const Ground& ground, std::span<const Vec2> at, std::span<GroundSample> samples) {
  if (Status status = check_places(at, samples.size()); !status) return status;
  std::ranges::fill(samples, GroundSample{});
  for (std::size_t first = 0; first < at.size(); first += batch) {
    const std::size_t size = std::min(batch, at.size() - first);
    if (Status status = sample_batch(ground, at.subspan(first, size), samples.subspan(first, size)); !status)
      return status;
  }
  return {};
}

Result<SoilId> query_soil(const Ground& ground, Vec2 at, double depth) {
  if (Status status = check_range("the depth of a soil query", depth, 0, infinity); !status)
    return status.error();
  double height = 0;
  if (Status status = query_heights(ground, {&at, 1}, {&height, 1}); !status) return status.error();
  if (std::isnan(height)) return no_ground();
  SoilProfile profile;
  if (Status status = ground.base().profiles({&at, 1}, {&profile, 1}); !status) return status.error();
  const Result<Post> post = ground.published(nearest_post(ground.grid(), at));
  if (!post) return post.error();
  return Column(*post, profile, ground.soils()).soil(depth);
}

Status query_changes(const Ground& ground, const PostBox& posts, std::span<double> changes) {
  if (!empty(posts) && !contains(padded(whole_world, tile_side), posts)) {
    return fail(ErrorCode::limit_exceeded, {"the box reaches beyond post ", max_post_index});
  }
  if (count(posts) != std::ssize(changes)) {
    return fail(ErrorCode::invalid_argument,
                {"the box has ", count(posts), " posts, and there is room for ", changes.size()});
  }
  std::ranges::fill(changes, 0.0);
  return ground.read(posts, [&](const PostBox& part, const TilePosts& tile) {
    for_each_post(part, [&](PostIndex post) {
      changes[offset_in(posts, post)] = tile[slot_of(post)].height * height_unit;
    });
  });
}

Result<std::string> digest(const Ground& ground, std::uint64_t sum) {
  const Status status = ground.read(whole_world, [&](const PostBox& part, const TilePosts& tile) {
    for_each_post(part, [&](PostIndex index) {
      const Post& post = tile[slot_of(index)];
      if (post == Post{}) return;
      sum += Hasher()
                 .word(packed(index.x, index.y))
                 .word(packed(post.height, post.loose))
                 .word(packed(post.compaction, post.material) + snow_word(post) * 0x9e3779b97f4a7c15)
                 .value();
    });
  });
  if (!status) return status.error();
  std::string digits(16, '0');
  for (std::size_t i = digits.size(); i-- > 0; sum >>= 4U) digits[i] = "0123456789abcdef"[sum & 15U];
  return digits;
}

}  // namespace dtc
