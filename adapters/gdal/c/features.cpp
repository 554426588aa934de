// The features of gdal.h.

#include <dtc/gdal/features.hpp>

#include "adapters/gdal/c/handles.hpp"
#include "capi/feature_twins.hpp"

namespace dtc::capi {

DTC_LAST(gdal::FeatureRule::Makes, nothing, DTC_GDAL_MAKES_NOTHING);

/// Pairs all but the rules.
template <>
struct Twin<gdal::FeatureOptions> {
  using C = dtc_gdal_feature_options;
  static void each(auto& own, auto& c, const auto& pair) {
    [[maybe_unused]] auto& [rules, layer, crs, area] = own;
    DTC_RESCAN(DTC_PAIR_FIELD(layer, crs, area))
  }
};

/// Pairs all but the kind and the raster's options.
template <>
struct Twin<gdal::HeightFeatureOptions> {
  using C = dtc_gdal_height_feature_options;
  static void each(auto& own, auto& c, const auto& pair) {
    [[maybe_unused]] auto& [kind, above_ground, min_height, widest_tree, area, raster] = own;
    DTC_RESCAN(DTC_PAIR_FIELD(above_ground, min_height, widest_tree, area))
  }
};

}  // namespace dtc::capi

using namespace dtc;
using namespace dtc::capi;

namespace {

dtc_gdal_feature_options default_options() {
  dtc_gdal_feature_options c = defaults<gdal::FeatureOptions>();
  c.standard_rules = 1;
  return c;
}

dtc_gdal_height_feature_options default_height_options() {
  dtc_gdal_height_feature_options c = defaults<gdal::HeightFeatureOptions>();
  c.kind = DTC_GDAL_ANY_KIND;
  return c;
}

gdal::FeatureRule read_rule(const dtc_gdal_feature_rule& c) {
  gdal::FeatureRule rule;
  auto& [tags, like, makes] = rule;
  for (const auto& [key, value] : items(c.tags, c.tag_count, "tags")) {
    if (!tags.emplace(not_null(key, "key"), not_null(value, "value")).second)
      refuse({"a rule has the tag '", key, "' twice"});
  }
  if (c.like) like = read_features(c.like, 1, "like")[0];
  take(makes, c.makes, "makes");
  return rule;
}

gdal::FeatureOptions read_options(const dtc_gdal_feature_options* given) {
  if (!given) return {};
  const dtc_gdal_feature_options c = read_sized(given, default_options(), "options");
  auto own = to_own<gdal::FeatureOptions>(c);
  if (!c.standard_rules) own.rules.clear();
  std::vector<gdal::FeatureRule> first;
  read_each(c.rules, c.rule_count, {}, "rules", [&](const auto& rule) { first.push_back(read_rule(rule)); });
  own.rules.insert(own.rules.begin(), first.begin(), first.end());
  return own;
}

gdal::HeightFeatureOptions read_options(const dtc_gdal_height_feature_options* given) {
  if (!given) return {};
  const dtc_gdal_height_feature_options c = read_sized(given, default_height_options(), "options");
  auto own = to_own<gdal::HeightFeatureOptions>(c);
  if (c.kind != DTC_GDAL_ANY_KIND) own.kind = to_own<FeatureKind>(c.kind, "kind");
  own.raster = read_raster_options(c.raster);
  return own;
}

dtc_status lend_features(dtc_gdal_features_fn take, void* context, size_t feature_size, const auto& find) {
  return capi::guarded([&] {
    const Host host{not_null(take, "take"), context};
    checked_size<dtc_feature>(feature_size, "feature");
    const Result<std::vector<Feature>> found = find();
    if (!found) return found.status();
    const std::vector<LentFeature> lent(found->begin(), found->end());
    Scratch scratch;
    Scratch::Lease room(scratch, lent.size() * feature_size);
    return host(room.lay_out(std::span(lent), feature_size, [](const LentFeature& each) { return each.c(); }),
                lent.size());
  });
}

}  // namespace

dtc_status dtc_gdal_default_feature_rule(dtc_gdal_feature_rule* rule, size_t size) {
  return capi::guarded([&] { Room(rule, size, "rule").fill({}); });
}

dtc_status dtc_gdal_default_feature_options(dtc_gdal_feature_options* options, size_t size) {
  return capi::guarded([&] { Room(options, size, "options").fill(default_options()); });
}

dtc_status dtc_gdal_default_height_feature_options(dtc_gdal_height_feature_options* options, size_t size) {
  return capi::guarded([&] { Room(options, size, "options").fill(default_height_options()); });
}

dtc_status dtc_gdal_read_features(const char* path, const dtc_gdal_georeference* georeference,
                                  const dtc_gdal_feature_options* options, dtc_gdal_features_fn take,
                                  void* context, size_t feature_size) {
  return lend_features(take, context, feature_size, [&] {
    return gdal::read_features(not_null(path, "path"), read_georeference(georeference),
                               read_options(options));
  });
}

dtc_status dtc_gdal_read_height_features(const char* path, const dtc_gdal_terrain* terrain,
                                         const dtc_gdal_height_feature_options* options,
                                         dtc_gdal_features_fn take, void* context, size_t feature_size) {
  return lend_features(take, context, feature_size, [&] {
    return gdal::read_height_features(not_null(path, "path"), not_null(terrain, "terrain")->terrain,
                                      read_options(options));
  });
}
