#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>

#include <optional>
#include <unordered_set>

#include <dtc/bullet/height_field.hpp>

#include "adapters/bullet/guard.hpp"
#include "services/base/axes_check.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::bullet {
namespace {

/// Bullet centres a height field on the middle of its range of heights, and sees nothing outside that range.
/// This one's grows equally both ways, so the object never has to move.
class Field final : public btHeightfieldTerrainShape {
 public:
  // The last argument splits each square from its first node to the opposite one, as `HeightArray` does.
  Field(const HeightLattice& lattice, const double* heights, double middle, int up)
      : btHeightfieldTerrainShape(static_cast<int>(lattice.columns), static_cast<int>(lattice.rows), heights,
                                  middle, middle, up, true) {}

  void include(double height) {
    if (!(height < m_minHeight || height > m_maxHeight)) return;
    const double middle = m_localOrigin[m_upAxis];
    m_minHeight = m_localAabbMin[m_upAxis] = middle - std::abs(height - middle);
    m_maxHeight = m_localAabbMax[m_upAxis] = middle + std::abs(height - middle);
  }

  /// A void's corners are NaN. Rays miss those triangles by themselves, but contacts would not.
  void processAllTriangles(btTriangleCallback* callback, const btVector3& low,
                           const btVector3& high) const override {
    struct Solid final : btTriangleCallback {
      void processTriangle(btVector3* corners, int part, int index) override {
        if (!std::isnan((corners[0] + corners[1] + corners[2]).length2()))
          next->processTriangle(corners, part, index);
      }
      btTriangleCallback* next = nullptr;
    } solid;
    solid.next = callback;
    btHeightfieldTerrainShape::processAllTriangles(&solid, low, high);
  }
};

struct Nearby final : btBroadphaseAabbCallback {
  bool process(const btBroadphaseProxy* proxy) override {
    objects.insert(static_cast<const btCollisionObject*>(proxy->m_clientObject));
    return true;
  }
  std::unordered_set<const btCollisionObject*> objects;
};

Status validate(const HeightLattice& lattice) {
  if (lattice.columns < 2 || lattice.rows < 2 || !(lattice.step.x > 0 && lattice.step.y > 0)) {
    return fail(ErrorCode::invalid_argument,
                {"a height field has ", lattice.columns, " columns, ", lattice.rows, " rows and the step ",
                 lattice.step, "; it needs 2 by 2 nodes at least, and positive steps"});
  }
  if (lattice.columns <= max_height_field_nodes / lattice.rows) return {};
  return fail(ErrorCode::limit_exceeded,
              {"a height field has over ", max_height_field_nodes, " nodes; divide it into several"});
}

}  // namespace

struct HeightField::State {
  Core core;  // Borrowed.
  btCollisionWorld& world;
  HeightLattice lattice;
  int up;
  ViewId view;
  std::vector<double> heights;  // Bullet reads them in place.
  std::optional<Field> field;
  btCollisionObject object;

  State(Core& its_core, btCollisionWorld& its_world, const HeightLattice& nodes, Axis its_up)
      : core(its_core.borrow()), world(its_world), lattice(nodes), up(static_cast<int>(its_up) % 3) {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  ~State() {
    static_cast<void>(core.remove_view(view));
    if (!object.getBroadphaseHandle()) return;
    disturb(std::array{HeightRectangle{0, 0, lattice.columns, lattice.rows}});
    world.removeCollisionObject(&object);
  }

  Vec2 place(std::int64_t column, std::int64_t row) const {
    return lattice.origin +
           Vec2{static_cast<double>(column) * lattice.step.x, static_cast<double>(row) * lattice.step.y};
  }

  btVector3 lifted(Vec2 at, double height) const {
    if (up == 0) return {height, at.x, at.y};
    return up == 1 ? btVector3(at.x, height, at.y) : btVector3(at.x, at.y, height);
  }

  Status read_ground() {
    heights.resize(static_cast<std::size_t>(lattice.columns * lattice.rows));
    std::vector<Vec2> places(static_cast<std::size_t>(lattice.columns));
    for (std::int64_t row = 0; row < lattice.rows; ++row) {
      for (std::int64_t column = 0; column < lattice.columns; ++column) places[column] = place(column, row);
      Status status = core.heights(places, {&heights[row * lattice.columns], places.size()});
      if (!status) return status;
    }
    return {};
  }

  void add_collider() {
    const auto solid = std::ranges::find_if(heights, [](double height) { return !std::isnan(height); });
    const double middle = solid == heights.end() ? 0 : *solid;
    Field& shape = field.emplace(lattice, heights.data(), middle, up);
    for (const double height : heights) shape.include(height);
    shape.setLocalScaling(lifted(lattice.step, 1));
    object.setCollisionShape(&shape);
    const Vec2 centre = (lattice.origin + place(lattice.columns - 1, lattice.rows - 1)) * 0.5;
    object.getWorldTransform().setOrigin(lifted(centre, middle));
    object.setActivationState(ISLAND_SLEEPING);  // As for a static rigid body; or nothing on it could rest.
    world.addCollisionObject(&object, btBroadphaseProxy::StaticFilter,
                             btBroadphaseProxy::AllFilter ^ btBroadphaseProxy::StaticFilter);
  }

  void apply(std::span<const HeightRectangle> rectangles) {
    for (const HeightRectangle& each : rectangles) {
      for (std::int64_t i = 0; i < std::ssize(each.nodes); ++i) {
        const std::int64_t row = each.row + i / each.columns;
        heights[row * lattice.columns + each.column + i % each.columns] = each.nodes[i].height;
        field->include(each.nodes[i].height);
      }
    }
    world.updateSingleAabb(&object);
    disturb(rectangles);
  }

  /// Wakes what lies over these nodes, and drops its contacts: Bullet would keep them on the old surface.
  void disturb(std::span<const HeightRectangle> rectangles) {
    const btBroadphaseProxy& own = *object.getBroadphaseHandle();
    Nearby nearby;
    for (const HeightRectangle& each : rectangles) {
      world.getBroadphase()->aabbTest(
          lifted(place(each.column - 1, each.row - 1), own.m_aabbMin[up]),
          lifted(place(each.column + each.columns, each.row + each.rows), own.m_aabbMax[up]), nearby);
    }
    nearby.objects.erase(&object);
    for (const btCollisionObject* other : nearby.objects) other->activate();
    btDispatcher& dispatcher = *world.getDispatcher();
    for (int i = 0; i < dispatcher.getNumManifolds(); ++i) {
      btPersistentManifold& contacts = *dispatcher.getManifoldByIndexInternal(i);
      if ((contacts.getBody0() == &object && nearby.objects.contains(contacts.getBody1())) ||
          (contacts.getBody1() == &object && nearby.objects.contains(contacts.getBody0())))
        dispatcher.clearManifold(&contacts);
    }
  }
};

Result<HeightField> HeightField::create(Core& core, btCollisionWorld& world, const HeightLattice& lattice,
                                        const Axes& axes) {
  return guarded([&]() -> Result<HeightField> {
    if (Status valid = first_failure({validate(axes), validate(lattice)}); !valid) return valid.error();
    auto state = std::make_unique<State>(core, world, lattice, axes.up);
    const Result<ViewId> view = core.add_view({.form = ViewForm::heights, .lattice = lattice});
    if (!view) return view.error();
    state->view = *view;
    const Status ready = first_failure(
        {state->read_ground(), core.set_command(*view, ApplyHeights(&State::apply, state.get()))});
    if (!ready) return ready.error();
    state->add_collider();
    return HeightField(std::move(state));
  });
}

HeightField::HeightField(std::unique_ptr<State> state) : state_(std::move(state)) {}
HeightField::HeightField(HeightField&& other) noexcept = default;
HeightField& HeightField::operator=(HeightField&& other) noexcept = default;
HeightField::~HeightField() = default;

Result<PickUp> HeightField::pick_up() {
  return state_->core.pick_up(state_->view);
}

ViewId HeightField::view() const {
  return state_->view;
}

btCollisionObject& HeightField::object() {
  return state_->object;
}

}  // namespace dtc::bullet
