// Features, and their damage.

#include "capi/commands.hpp"
#include "capi/feature_twins.hpp"

using namespace dtc;
using namespace dtc::capi;

namespace {

Status give_changes(Host<dtc_features_changed_fn> host, std::size_t stride,
                    std::span<const FeatureChange> changes) {
  std::vector<LentFeature> lent;
  std::vector<std::byte> features(changes.size() * stride);
  std::vector<uint32_t> gone;
  for (const auto& [feature, removed] : changes) {
    write_bytes(lent.emplace_back(feature).c(), &features[gone.size() * stride], stride);
    gone.push_back(removed);
  }
  return host(reinterpret_cast<const dtc_feature*>(features.data()), gone.data(), gone.size());
}

Status offer_damage(Host<dtc_damage_feature_fn> host, const Impact& impact, const Feature& feature,
                    FeatureState& state) {
  const auto& [kind, explosion, hull] = impact;
  const dtc_explosion c_explosion = to_c(explosion);
  const dtc_ramming_hull c_hull = to_c(hull);
  const bool blast = kind == Impact::Kind::blast;
  const dtc_impact c_impact{sizeof c_impact, static_cast<uint32_t>(kind), 0, blast ? &c_explosion : nullptr,
                            blast ? nullptr : &c_hull};
  const FeatureState offered = state;  // The host may still read this after it has amended the other.
  const dtc_feature_state c_state = lend_state(offered);
  return host(&c_impact, &LentFeature(feature).c(), &c_state, as_damage(state));
}

}  // namespace

dtc_status dtc_default_feature(dtc_feature* feature, size_t size) {
  return guarded([&] { Room(feature, size, "feature").fill(default_feature()); });
}

dtc_status dtc_validate_feature(const dtc_feature* feature) {
  return guarded([&] { return validate(read_features(feature, 1, "feature").front()); });
}

dtc_status dtc_feature_extent(const dtc_feature* feature, dtc_box2* extent) {
  return guarded([&] {
    not_null(extent, "extent");
    const std::vector<Feature> own = read_features(feature, 1, "feature");
    Status status = validate(own.front());
    if (status) *extent = to_c(dtc::extent(own.front()));
    return status;
  });
}

dtc_status dtc_append_features(dtc_feature_list* list, const dtc_feature* features, size_t count) {
  return guarded([&] {
    std::vector<Feature>& own = vector_of<Feature>(list);
    for (Feature& feature : read_features(features, count, "features")) own.push_back(std::move(feature));
  });
}

dtc_status dtc_set_supply_features(dtc_core* core, dtc_supply_features_fn command, void* context) {
  return set_command<SupplyFeatures>(core, command, context,
                                     [](auto host, const Box2& area, std::vector<Feature>& list) {
                                       const dtc_box2 box = to_c(area);
                                       return host(&box, as_list(list));
                                     });
}

dtc_status dtc_put_features(dtc_core* core, const dtc_feature* features, size_t count) {
  return with_core(core,
                   [&](Core& own) { return own.put_features(read_features(features, count, "features")); });
}

dtc_status dtc_remove_features(dtc_core* core, const dtc_feature_id* ids, size_t count) {
  return with_core(core, [&](Core& own) { return own.remove_features(items(ids, count, "ids")); });
}

dtc_status dtc_set_feature_states(dtc_core* core, const dtc_feature_id* ids, const dtc_feature_state* states,
                                  size_t count) {
  return with_core(core, [&](Core& own) {
    std::vector<FeatureState> all;
    for (const dtc_feature_state& state : items(states, count, "states")) all.push_back(read_state(state));
    return own.set_feature_states(items(ids, count, "ids"), all);
  });
}

dtc_status dtc_features(const dtc_core* core, dtc_box2 area, dtc_feature_fn take, void* context) {
  return with_core(core, [&](const Core& own) -> Status {
    const Host host{not_null(take, "take"), context};
    const Result<std::vector<Feature>> found = own.features(to_own<Box2>(area));
    if (!found) return found.status();
    for (const Feature& feature : *found) {
      if (Status status = host(&LentFeature(feature).c()); !status) return status;
    }
    return {};
  });
}

dtc_status dtc_set_features_changed(dtc_core* core, dtc_features_changed_fn command, void* context,
                                    size_t feature_size) {
  return with_core(core, [&](Core& own) {
    if (command) checked_size<dtc_feature>(feature_size, "feature");
    return own.set_command(command_of<FeaturesChanged>(
        command, context, [feature_size](auto host, std::span<const FeatureChange> changes) {
          return give_changes(host, feature_size, changes);
        }));
  });
}

dtc_status dtc_ram(dtc_core* core, const dtc_ramming_hull* hulls, dtc_feature_id* obstacles, size_t count) {
  return with_core(core, [&](Core& own) {
    std::vector<RammingHull> all;
    read_each(hulls, count, defaults<RammingHull>(), "hulls",
              [&](const dtc_ramming_hull& c) { all.push_back(to_own<RammingHull>(c)); });
    return own.ram(all, {obstacles, obstacles ? count : 0});
  });
}

dtc_status dtc_set_damage_feature(dtc_core* core, dtc_damage_feature_fn command, void* context) {
  return set_command<DamageFeature>(core, command, context, offer_damage);
}

dtc_status dtc_amend_damage(dtc_damage* damage, const dtc_feature_state* state) {
  return guarded([&] {
    FeatureState& own = *reinterpret_cast<FeatureState*>(not_null(damage, "damage"));
    own = read_state(*not_null(state, "state"));
  });
}
