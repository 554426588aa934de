#include "tests/behaviour/c_backend.hpp"

#include <cmath>
#include <stdexcept>

#include "dtc/facade/backend.hpp"
#include "tests/behaviour/c_commands.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

/// For a call whose one result is written through a pointer.
template <class Own, class C = capi::TwinOf<Own>>
Result<Own> result_of(const auto& call) {
  C c{};
  if (Status status = status_from(call(&c)); !status) return status.error();
  return to_own<Own>(c);
}

/// Lends a twin until the end of the expression.
template <class C>
const C* lent(const C& c) {
  return &c;
}

struct Adder {
  dtc_core* core;
  Contexts& contexts;
  uint32_t coupling;
  dtc_modifier_id* id;

  dtc_status operator()(const Wheel& s) const { return dtc_add_wheel(core, lent(to_c(s)), coupling, id); }
  dtc_status operator()(const Track& s) const { return dtc_add_track(core, lent(to_c(s)), coupling, id); }
  dtc_status operator()(const Foot& s) const { return dtc_add_foot(core, lent(to_c(s)), coupling, id); }
  dtc_status operator()(const Blade& s) const { return dtc_add_blade(core, lent(to_c(s)), coupling, id); }
  dtc_status operator()(const Bucket& s) const { return dtc_add_bucket(core, lent(to_c(s)), coupling, id); }
  dtc_status operator()(const MeshShape& s) const {
    const auto vertices = all_c(s.vertices);
    const auto triangles = all_c(s.triangles);
    const dtc_mesh_shape c{sizeof c, vertices.data(), vertices.size(), triangles.data(), triangles.size()};
    return dtc_add_mesh_shape(core, &c, coupling, id);
  }
  dtc_status operator()(const OwnShape& s) const {
    const dtc_own_shape c{
        sizeof c,    s.reach, unless_empty<dtc_modify_fn>(s.modify, modify), contexts.keep(s.modify),
        s.soil_mass, s.soil};
    return dtc_add_own_shape(core, &c, coupling, id);
  }
};

struct Orderer {
  dtc_core* core;
  dtc_status operator()(const Trench& w) const { return dtc_order_trench(core, lent(to_c(w))); }
  dtc_status operator()(const Berm& w) const { return dtc_order_berm(core, lent(to_c(w))); }
  dtc_status operator()(const FightingPosition& w) const {
    return dtc_order_fighting_position(core, lent(to_c(w)));
  }
  dtc_status operator()(const LevelledArea& w) const { return dtc_order_levelled_area(core, lent(to_c(w))); }
};

dtc_status take_peer(void* context, const dtc_peer* c) {
  const auto known = [](double value) { return std::isnan(value) ? std::nullopt : std::optional(value); };
  static_cast<std::vector<Peer>*>(context)->push_back({c->writer,
                                                       {c->name, c->name_length},
                                                       static_cast<NetworkRole>(c->role),
                                                       static_cast<Agreement>(c->agreement),
                                                       c->refusal,
                                                       c->silence,
                                                       known(c->lag),
                                                       known(c->clock_offset),
                                                       c->messages_lost});
  return DTC_OK;
}

dtc_status take_boxes(void* context, const dtc_post_box* boxes, size_t count) {
  *static_cast<std::vector<PostBox>*>(context) = all_own<PostBox>(boxes, count);
  return DTC_OK;
}

dtc_status take_feature(void* context, const dtc_feature* feature) {
  static_cast<std::vector<Feature>*>(context)->push_back(own_feature(*feature));
  return DTC_OK;
}

[[noreturn]] void not_in_c() {
  throw std::logic_error("dtc.h has no calls for services beside a core");
}

class CBackend final : public Backend {
 public:
  explicit CBackend(dtc_core* core) : core_(core) {
    size_t count = 0;
    sure(status_from(dtc_soil_count(core, &count)));
    for (dtc_soil_id id = 0; id < count; ++id)
      soils_.push_back(
          sure(result_of<Soil>([&](dtc_soil* c) { return dtc_get_soil(core, id, c, sizeof *c); })));
  }
  ~CBackend() override { dtc_destroy(core_); }

  Status set_command(CoreCommand command) override {
    return status_from(set_in_c(core_, command, contexts_));
  }
  Status update(double step) override { return status_from(dtc_update(core_, step)); }

  Result<ModifierId> add_modifier(const Shape& shape, Coupling coupling) override {
    return result_of<ModifierId>([&](dtc_modifier_id* id) {
      return std::visit(Adder{core_, contexts_, static_cast<uint32_t>(coupling), id}, shape);
    });
  }
  Status remove_modifier(ModifierId id) override { return status_from(dtc_remove_modifier(core_, to_c(id))); }
  Status set_pose(ModifierId id, const Pose& pose) override {
    return status_from(dtc_set_pose(core_, to_c(id), lent(to_c(pose))));
  }
  Result<Reaction> reaction(ModifierId id) const override {
    return result_of<Reaction>(
        [&](dtc_reaction* c) { return dtc_get_reaction(core_, to_c(id), c, sizeof *c); });
  }
  Status detonate(const Explosion& explosion) override {
    return status_from(dtc_detonate(core_, lent(to_c(explosion))));
  }
  Status order(const Earthwork& earthwork) override {
    return status_from(std::visit(Orderer{core_}, earthwork));
  }
  Result<SnapshotId> take_snapshot() override {
    return result_of<SnapshotId>(std::bind_front(dtc_take_snapshot, core_));
  }
  Status restore_snapshot(SnapshotId id) override {
    return status_from(dtc_restore_snapshot(core_, to_c(id)));
  }
  Status remove_snapshot(SnapshotId id) override { return status_from(dtc_remove_snapshot(core_, to_c(id))); }

  // C has one count for two arrays, so a scene must give as many of each.
  Status put_features(std::span<const Feature> features) override {
    return status_from(dtc_put_features(core_, CFeatures(features).all.data(), features.size()));
  }
  Status remove_features(std::span<const FeatureId> ids) override {
    return status_from(dtc_remove_features(core_, ids.data(), ids.size()));
  }
  Status set_feature_states(std::span<const FeatureId> ids, std::span<const FeatureState> states) override {
    std::vector<dtc_feature_state> c(states.size());
    std::ranges::transform(states, c.begin(), capi::lend_state);
    return status_from(dtc_set_feature_states(core_, ids.data(), c.data(), c.size()));
  }
  Status ram(std::span<const RammingHull> hulls, std::span<FeatureId> obstacles) override {
    return status_from(
        dtc_ram(core_, all_c(hulls).data(), obstacles.empty() ? nullptr : obstacles.data(), hulls.size()));
  }
  Result<std::vector<Feature>> features(const Box2& area) const override {
    std::vector<Feature> found;
    if (Status status = status_from(dtc_features(core_, to_c(area), take_feature, &found)); !status)
      return status.error();
    return found;
  }

  Status set_snow(std::string_view rules) override {
    return status_from(dtc_set_snow(core_, rules.data(), rules.size()));
  }
  Status add_snow(double depth) override { return status_from(dtc_add_snow(core_, depth)); }
  Status weather_snow(std::span<const SnowWeather> spells) override {
    return status_from(dtc_weather_snow(core_, all_c(spells).data(), spells.size()));
  }
  Winter winter() const override {
    return sure(result_of<Winter>([&](dtc_winter* c) { return dtc_get_winter(core_, c, sizeof *c); }));
  }
  Result<std::string> snow_rules() const override {
    std::array<char, DTC_SNOW_RULES_SIZE> text{};
    if (Status status = status_from(dtc_snow_rules(core_, text.data(), text.size())); !status)
      return status.error();
    return std::string(text.data());
  }
  Status snow(std::span<const Vec2> at, std::span<SnowSample> samples) const override {
    std::vector<dtc_snow_sample> c(at.size());
    Status status = status_from(dtc_snow_samples(core_, all_c(at).data(), c.data(), c.size(), sizeof c[0]));
    std::ranges::copy(all_own<SnowSample>(c.data(), c.size()), samples.begin());
    return status;
  }

  Result<ViewId> add_view(const ViewSettings& own) override {
    const dtc_budgets budgets = to_c(own.budgets);
    const dtc_view_settings c{sizeof c,     to_c(own.region), &budgets,     static_cast<uint32_t>(own.form),
                              own.on_snow,  own.weld,         own.max_wait, to_c(own.lattice),
                              own.snow_step};
    return result_of<ViewId>(std::bind_front(dtc_add_view, core_, &c));
  }
  Status remove_view(ViewId id) override { return status_from(dtc_remove_view(core_, to_c(id))); }
  Status set_command(ViewId id, ViewCommand command) override {
    return status_from(set_in_c(core_, to_c(id), command, contexts_));
  }
  Status set_region(ViewId id, const Box2& region) override {
    return status_from(dtc_set_region(core_, to_c(id), to_c(region)));
  }
  Status set_budgets(ViewId id, const Budgets& budgets) override {
    return status_from(dtc_set_budgets(core_, to_c(id), lent(to_c(budgets))));
  }
  Status set_eye(ViewId id, const Vec3& eye) override {
    return status_from(dtc_set_eye(core_, to_c(id), to_c(eye)));
  }
  Status page(ViewId id, const Page& page, bool resident) override {
    return status_from((resident ? dtc_page_in : dtc_page_out)(core_, to_c(id), lent(to_c(page))));
  }
  Result<PickUp> pick_up(ViewId id) override {
    return result_of<PickUp>(
        [&](dtc_pick_up_result* c) { return dtc_pick_up(core_, to_c(id), c, sizeof *c); });
  }

  Status receive(std::span<const std::byte> message) override {
    return status_from(dtc_receive(core_, message.data(), message.size()));
  }
  Status flush() override { return status_from(dtc_flush(core_)); }
  Status set_interest(const Interest& interest) override {
    return status_from(dtc_set_interest(core_, lent(to_c(interest))));
  }
  std::vector<Peer> peers() const override {
    std::vector<Peer> all;
    sure(status_from(dtc_peers(core_, take_peer, &all)));
    return all;
  }
  Status reset() override { return status_from(dtc_reset(core_)); }
  Status reset_area(const Box2& area) override { return status_from(dtc_reset_area(core_, to_c(area))); }
  Status save() override { return status_from(dtc_save(core_)); }
  Status load(std::span<const std::byte> entry, Loading how) override {
    return status_from(dtc_load(core_, entry.data(), entry.size(), static_cast<uint32_t>(how)));
  }

  // C has one count for the places and the answers, so a scene must give as many of each.
  Status heights(std::span<const Vec2> at, std::span<double> heights) const override {
    return status_from(dtc_heights(core_, all_c(at).data(), heights.data(), at.size()));
  }
  Status samples(std::span<const Vec2> at, std::span<GroundSample> samples) const override {
    std::vector<dtc_ground_sample> c(at.size());
    Status status = status_from(dtc_samples(core_, all_c(at).data(), c.data(), c.size(), sizeof c[0]));
    std::ranges::copy(all_own<GroundSample>(c.data(), c.size()), samples.begin());
    return status;
  }
  Result<SoilId> soil(Vec2 at, double depth) const override {
    return result_of<SoilId, dtc_soil_id>(std::bind_front(dtc_soil_at, core_, to_c(at), depth));
  }
  std::span<const Soil> soils() const override { return soils_; }
  Result<SoilId> find_soil(std::string_view name) const override {
    return result_of<SoilId, dtc_soil_id>(
        [&](dtc_soil_id* id) { return dtc_find_soil(core_, std::string(name).c_str(), id); });
  }
  Result<std::vector<PostBox>> changed_posts() const override {
    std::vector<PostBox> boxes;
    if (Status status = status_from(dtc_changed_posts(core_, take_boxes, &boxes)); !status)
      return status.error();
    return boxes;
  }
  Status read_changes(const PostBox& posts, std::span<double> changes) const override {
    return status_from(dtc_read_changes(core_, to_c(posts), changes.data(), changes.size()));
  }
  Result<std::string> digest() const override {
    std::array<char, DTC_DIGEST_SIZE> text{};
    if (Status status = status_from(dtc_digest(core_, text.data(), text.size())); !status)
      return status.error();
    return std::string(text.data());
  }
  Statistics statistics() const override {
    return sure(
        result_of<Statistics>([&](dtc_statistics* c) { return dtc_get_statistics(core_, c, sizeof *c); }));
  }

  const Grid& grid() const override { not_in_c(); }
  Status conditions(std::span<const Vec2> at, std::span<Condition> conditions) const override {
    std::vector<dtc_condition> c(at.size());
    Status status = status_from(dtc_conditions(core_, all_c(at).data(), c.data(), c.size(), sizeof c[0]));
    std::ranges::copy(all_own<Condition>(c.data(), c.size()), conditions.begin());
    return status;
  }
  Followers& followers() override { not_in_c(); }
  Noticeboard& board() override { not_in_c(); }

 private:
  dtc_core* core_;
  Contexts contexts_;
  std::vector<Soil> soils_;
};

}  // namespace

Result<Core> core_through_c(const Settings& settings, const CreateInC& create) {
  const auto soils = all_c(settings.soils);
  const auto strata = all_c(settings.strata);
  const dtc_network_settings network = to_c(settings.network);
  const dtc_physics physics = to_c(settings.physics);
  const dtc_storage_settings storage = to_c(settings.storage);
  const dtc_settings c{sizeof c,
                       settings.terrain_name.c_str(),
                       to_c(settings.grid),
                       soils.data(),
                       soils.size(),
                       strata.data(),
                       strata.size(),
                       to_c(settings.axes),
                       settings.reserved_memory,
                       &network,
                       &physics,
                       &storage};
  dtc_core* core = nullptr;
  if (Status status = status_from(create(&c, &core)); !status) return status.error();
  return Backend::into_core(std::make_unique<CBackend>(core));
}

}  // namespace dtc::test
