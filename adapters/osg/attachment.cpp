#include <osg/Camera>
#include <osg/observer_ptr>

#include <dtc/osg/attachment.hpp>

#include "adapters/osg/arrays.hpp"
#include "adapters/osg/tree.hpp"
#include "services/base/guard.hpp"

namespace dtc::scene {
namespace {

auto guarded(auto&& work) -> decltype(work()) {
  return guarded_in("the OpenSceneGraph adapter", work);
}

/// Runs after the callbacks below it, which may move the terrain.
struct AfterUpdate : osg::Callback {
  bool run(osg::Object* object, osg::Object* data) override {
    const bool result = traverse(object, data);
    if (work) work();
    return result;
  }
  std::function<void()> work;
};

/// What lies above a node.
struct Setting {
  osg::Matrixd to_world;
  const osg::Camera* camera = nullptr;
};

Result<Setting> setting_of(const osg::Node& node) {
  std::optional<Setting> setting;
  for (osg::NodePath& path : node.getParentalNodePaths()) {
    path.pop_back();
    const osg::Matrixd to_world = osg::computeLocalToWorld(path);
    if (!setting) setting = {to_world};
    if (to_world != setting->to_world) {
      return fail(ErrorCode::invalid_argument,
                  {"the terrain node is in several places in the world: attach to a group above them all"});
    }
    if (!setting->camera && !path.empty()) setting->camera = path.front()->asCamera();
  }
  return setting.value_or(Setting{});
}

Status validate(const osg::Node& terrain, const AttachmentSettings& options) {
  if (!terrain.asGroup()) {
    return fail(ErrorCode::invalid_argument, {"the terrain node is no group: put it in an osg::Geode"});
  }
  for (const osg::Callback* callback = terrain.getUpdateCallback(); callback;
       callback = callback->getNestedCallback()) {
    if (dynamic_cast<const AfterUpdate*>(callback))
      return Error{ErrorCode::busy, "the node is already attached"};
  }
  if (options.view.form != ViewForm::deltas)
    return Error{ErrorCode::invalid_argument, "view.form must be deltas"};
  return first_failure({check_range("axes.length_unit", options.axes.length_unit, 1e-6, 1e6),
                        check_range("soil_texture_size", options.soil_texture_size, 1e-3, 1e6)});
}

}  // namespace

struct Attachment::State {
  State(Core& its_core, osg::Group& its_root, const AttachmentSettings& options)
      : core(its_core.borrow()), root(&its_root), camera(options.camera), tree(core, its_root, options) {
    callback->work = [this] { errors.note(refresh().status()); };
    root->addUpdateCallback(callback);
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    callback->work = nullptr;  // The host may have copied the node, and the callback with it.
    root->removeUpdateCallback(callback);
  }

  Result<PickUp> refresh() {
    return guarded([&]() -> Result<PickUp> {
      const Result<Setting> setting = setting_of(*root);
      if (!setting) return setting.error();
      FirstError first;
      first.note(tree.follow(setting->to_world));
      const osg::Camera* eye = camera.valid() ? camera.get() : setting->camera;
      PickUp sum;
      for (const auto& [key, level] : tree.levels()) {
        if (eye) first.note(core.set_eye(level->view(), from_osg(eye->getInverseViewMatrix().getTrans())));
        const Result<PickUp> one = core.pick_up(level->view());
        if (!first.note(one.status())) continue;
        sum.cells += one->cells;
        sum.waiting += one->waiting;
        sum.unfinished |= one->unfinished;
        sum.error = std::max(sum.error, one->error);
        sum.triangles += one->triangles;
      }
      if (!first.status()) return first.status().error();
      return sum;
    });
  }

  /// Has the core check the settings, since there may be no level to try them on.
  Status check(const ViewSettings& settings) {
    const Result<ViewId> view = core.add_view(settings);
    return view ? core.remove_view(*view) : view.status();
  }

  /// Changes a setting of the views that there are, and of those to come.
  template <class T>
  Status set(T ViewSettings::* setting, Status (Core::*setter)(ViewId, const T&), const T& value) {
    ViewSettings settings = tree.view_settings();
    settings.*setting = value;
    if (tree.levels().empty()) {
      if (Status status = check(settings); !status) return status;
    }
    for (const auto& [key, level] : tree.levels()) {
      if (Status status = (core.*setter)(level->view(), value); !status) return status;
    }
    tree.view_settings() = settings;
    return {};
  }

  Core core;  // Borrowed.
  osg::ref_ptr<osg::Group> root;
  osg::observer_ptr<const osg::Camera> camera;
  osg::ref_ptr<AfterUpdate> callback = new AfterUpdate;
  Tree tree;
  FirstError errors;
};

Result<Attachment> Attachment::create(Core& core, osg::Node& terrain, const AttachmentSettings& options) {
  return guarded([&]() -> Result<Attachment> {
    if (Status status = validate(terrain, options); !status) return status.error();
    const Result<Setting> setting = setting_of(terrain);
    if (!setting) return setting.error();
    Attachment attachment(std::make_unique<State>(core, *terrain.asGroup(), options));
    Status status = attachment.state_->check(options.view);
    if (status) status = attachment.state_->tree.follow(setting->to_world);
    if (status && options.supply_base) status = attachment.supply_base();
    if (!status) return status.error();
    return attachment;
  });
}

Attachment::Attachment(std::unique_ptr<State> state) : state_(std::move(state)) {}
Attachment::Attachment(Attachment&& other) noexcept = default;
Attachment& Attachment::operator=(Attachment&& other) noexcept = default;
Attachment::~Attachment() = default;

Status Attachment::supply_base() {
  return guarded([&]() -> Status {
    std::vector<std::shared_ptr<const Mesh>> meshes;
    state_->tree.root().collect_finest(meshes);
    if (meshes.empty()) {
      return fail(ErrorCode::no_ground,
                  {"the terrain node has no triangles for a base surface: if they are paged "
                   "in later, turn AttachmentSettings::supply_base off, and call supply_base then"});
    }
    return state_->core.set_command(surface_of(std::move(meshes)));
  });
}

Status Attachment::set_region(const Box2& region) {
  return state_->set(&ViewSettings::region, &Core::set_region, region);
}

Status Attachment::set_budgets(const Budgets& budgets) {
  return state_->set(&ViewSettings::budgets, &Core::set_budgets, budgets);
}

Result<PickUp> Attachment::refresh() {
  return state_->refresh();
}

Status Attachment::take_status() {
  return std::exchange(state_->errors, FirstError()).status();
}

}  // namespace dtc::scene
