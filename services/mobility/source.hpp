#pragma once

#include <map>
#include <optional>

#include <dtc/feature.hpp>
#include <dtc/grid.hpp>
#include <dtc/ground.hpp>
#include <dtc/mobility.hpp>
#include <dtc/snow.hpp>

#include "services/base/tide.hpp"

namespace dtc::mobility {

/// What has changed since mobility last asked.
struct News {
  std::vector<PostBox> posts;
  std::map<FeatureId, Box2> features;  ///< Each with a box that holds it now, or an empty one.
  std::optional<Box2> snow;            ///< Holds the places where the undisturbed snow or ice differs.
  bool everything = false;
};

/// The core as mobility reads it, in metres east, north and up. The queries are those of `Core`.
class Source {
 public:
  virtual ~Source() = default;

  virtual std::span<const Soil> soils() const = 0;
  /// m between posts.
  virtual double spacing() const = 0;
  /// The first also has the posts that changed before mobility was made.
  virtual Result<News> news() = 0;

  virtual Status heights(std::span<const Vec2> at, std::span<double> heights) const = 0;
  virtual Status samples(std::span<const Vec2> at, std::span<GroundSample> samples) const = 0;
  virtual Status read_changes(const PostBox& posts, std::span<double> changes) const = 0;
  virtual Status conditions(std::span<const Vec2> at, std::span<Condition> conditions) const = 0;
  virtual Result<std::vector<Feature>> features(const Box2& area) const = 0;
  virtual Winter winter() const = 0;
  virtual Status snow(std::span<const Vec2> at, std::span<SnowSample> samples) const = 0;
  /// None without a sea. When it changes, so does `News::everything`.
  virtual std::optional<Tide> tide() const { return std::nullopt; }
};

}  // namespace dtc::mobility

struct dtc::detail::MobilityMaker {
  static Result<Mobility> create(std::unique_ptr<mobility::Source> source, const MobilitySettings& settings);
};
