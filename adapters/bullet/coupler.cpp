#include <BulletDynamics/Dynamics/btDynamicsWorld.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <algorithm>
#include <list>
#include <unordered_map>
#include <utility>

#include <dtc/bullet/coupler.hpp>

#include "adapters/bullet/body.hpp"
#include "adapters/bullet/guard.hpp"
#include "services/base/axes_check.hpp"

namespace dtc::bullet {
namespace {

Status check_turns(const Part& part) {
  if (part.turns()) return {};
  return fail(ErrorCode::invalid_argument, {"only a wheel or a track has a drive and a speed"});
}

void keep_first(Status& first, Status next) {
  if (first) first = std::move(next);
}

}  // namespace

struct Coupler::State {
  Core core;  // Borrowed.
  Axes axes;
  btDynamicsWorld* world = nullptr;
  std::list<Body> bodies;
  std::unordered_map<std::uint32_t, std::list<Body>::iterator> owners;  // By the modifier's index.
  Status status;
  bool ticking = false;

  State(Core& its_core, const Axes& its_axes) : core(its_core.borrow()), axes(its_axes) {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  ~State() {
    if (world && world->getWorldUserInfo() == this) world->setInternalTickCallback(nullptr, nullptr, true);
    for (Body& body : bodies) {
      for (const Part& part : body.parts()) std::ignore = core.remove_modifier(part.id());
    }
  }

  Status check_idle() const {
    if (!ticking) return {};
    return fail(ErrorCode::busy, {"a command of the core may not attach, detach or tick"});
  }

  Result<Part*> find(ModifierId id) {
    if (const auto owner = owners.find(id.index); owner != owners.end()) {
      std::vector<Part>& parts = owner->second->parts();
      if (const auto part = std::ranges::find(parts, id, &Part::id); part != parts.end()) return &*part;
    }
    return fail(ErrorCode::stale_id,
                {"modifier ", id.index, ".", id.generation, " is not attached to a body"});
  }

  Status tick(double step) {
    if (Status valid = first_failure({check_idle(), check_range("a substep", step, 1e-9, 3600)}); !valid)
      return valid;
    ticking = true;
    Status result = guarded([&] {
      Status first;
      for (Body& body : bodies) keep_first(first, body.give_poses(core, step));
      keep_first(first, core.update(step));
      for (Body& body : bodies) keep_first(first, body.take_reactions(core, step));
      return first;
    });
    ticking = false;
    return result;
  }
};

Coupler::Coupler(std::unique_ptr<State> state) : state_(std::move(state)) {}
Coupler::Coupler(Coupler&& other) noexcept = default;
Coupler& Coupler::operator=(Coupler&& other) noexcept = default;
Coupler::~Coupler() = default;

Result<Coupler> Coupler::create(Core& core, const Axes& axes) {
  return guarded([&]() -> Result<Coupler> {
    if (Status valid = validate(axes); !valid) return valid.error();
    return Coupler(std::make_unique<State>(core, axes));
  });
}

Result<Coupler> Coupler::create(Core& core, btDynamicsWorld& world, const Axes& axes) {
  if (world.getWorldUserInfo()) {
    return fail(ErrorCode::busy,
                {"the world's user info is taken; create the coupler without the world, and call its tick"});
  }
  Result<Coupler> coupler = create(core, axes);
  if (!coupler) return coupler;
  const auto before_substep = [](btDynamicsWorld* stepped, btScalar step) {
    if (auto* state = static_cast<State*>(stepped->getWorldUserInfo()))
      keep_first(state->status, state->tick(step));
  };
  coupler->state_->world = &world;
  world.setInternalTickCallback(before_substep, coupler->state_.get(), true);
  return coupler;
}

Result<ModifierId> Coupler::attach(btRigidBody& body, const Shape& shape, const Mount& mount,
                                   const Gear& gear) {
  return guarded([&]() -> Result<ModifierId> {
    const Status valid = first_failure({state_->check_idle(), validate(mount), validate(gear)});
    if (!valid) return valid.error();
    Result<ModifierId> id = state_->core.add_modifier(shape);
    if (!id) return id;
    std::list<Body>& bodies = state_->bodies;
    auto owner = std::ranges::find_if(bodies, [&](const Body& known) { return known.is(body); });
    if (owner == bodies.end()) owner = bodies.emplace(owner, body);
    owner->parts().emplace_back(*id, shape, mount, gear, state_->axes);
    state_->owners[id->index] = owner;
    // Bullet would put it to sleep at a walking pace, and nothing here would wake it.
    body.setActivationState(DISABLE_DEACTIVATION);
    return id;
  });
}

Status Coupler::detach(ModifierId id) {
  return guarded([&] {
    if (Status valid = first_failure({state_->check_idle(), state_->find(id).status()}); !valid) return valid;
    const auto owner = state_->owners.extract(id.index).mapped();
    std::erase_if(owner->parts(), [&](const Part& part) { return part.id() == id; });
    if (owner->parts().empty()) state_->bodies.erase(owner);
    return state_->core.remove_modifier(id);
  });
}

Status Coupler::drive(ModifierId id, const Drive& drive) {
  return guarded([&] {
    const Result<Part*> part = state_->find(id);
    const Status valid = part ? check_turns(**part) : part.status();
    return valid ? (*part)->drive(drive) : valid;
  });
}

Status Coupler::move(ModifierId id, const Mount& mount, double seconds) {
  return guarded([&] {
    const Result<Part*> part = state_->find(id);
    return part ? (*part)->move(mount, seconds) : part.status();
  });
}

Result<double> Coupler::speed(ModifierId id) const {
  return guarded([&]() -> Result<double> {
    const Result<Part*> part = state_->find(id);
    if (const Status valid = part ? check_turns(**part) : part.status(); !valid) return valid.error();
    return (*part)->speed();
  });
}

Status Coupler::tick(double step) {
  return guarded([&] { return state_->tick(step); });
}

Status Coupler::take_status() {
  return std::exchange(state_->status, {});
}

}  // namespace dtc::bullet
