#include "services/visualization/parent.hpp"

#include <stdexcept>

#include "services/base/text.hpp"
#include "services/ground/layers.hpp"
#include "services/visualization/face.hpp"

namespace dtc {
namespace {

std::uint32_t highest(const Face& face) {
  return std::max(face[0], std::max(face[1], face[2]));
}

}  // namespace

Parent::Parent(const Triangle& source, Workshop& workshop)
    : source_(source), workshop_(workshop), clockwise_(area_vector(source).z < 0) {}

Parent::~Parent() {
  for (MeshVertex& vertex : vertices_) {
    while (vertex.faces) drop(*vertex.faces);
  }
  if (broken_) std::erase(workshop_.broken, this);
  if (unsettled_) std::erase(workshop_.unsettled, this);
}

double Parent::inside_by(std::uint32_t side, Vec2 at) const {
  const Vec2 edge = place(side + 1) - place(side);
  return cross(edge, at - place(side)) / length(edge);
}

Vertex Parent::on_side(std::uint32_t side, Vec2 at) const {
  const Vertex* a = &corner(side);
  const Vertex* b = &corner(side + 1);
  if (std::tie(b->position.x, b->position.y) < std::tie(a->position.x, a->position.y)) std::swap(a, b);
  const Vec3 edge = b->position - a->position;
  const double t = dot(at - plan(a->position), plan(edge)) / dot(plan(edge), plan(edge));
  const Vec3 foot = a->position + edge * t;
  // A place that is on the side but for rounding keeps its bits: it may be a post, or a neighbour's corner.
  const double size = std::abs(a->position.x) + std::abs(a->position.y) + std::abs(edge.x) + std::abs(edge.y);
  return {length(plan(foot) - at) <= 4 * std::numeric_limits<double>::epsilon() * size ? with_z(at, foot.z)
                                                                                       : foot,
          a->uv + (b->uv - a->uv) * t, a->normal + (b->normal - a->normal) * t};
}

Vertex Parent::on_plane(Vec2 at) const {
  const auto& [a, b, c] = source_.vertices;
  const Vec3 ab = b.position - a.position;
  const Vec3 ac = c.position - a.position;
  const Vec2 p = (at - plan(a.position)) * (1 / cross(plan(ab), plan(ac)));
  const double u = cross(p, plan(ac));
  const double v = cross(plan(ab), p);
  return {with_z(at, a.position.z + u * ab.z + v * ac.z), a.uv + (b.uv - a.uv) * u + (c.uv - a.uv) * v,
          a.normal + (b.normal - a.normal) * u + (c.normal - a.normal) * v};
}

void Parent::start() {
  if (started()) return;
  vertices_.reserve(3);
  for (std::uint32_t k = 0; k < 3; ++k) {
    vertices_.push_back({.at = place(k),
                         .base = corner(k).position.z,
                         .sides = static_cast<std::uint8_t>(1U << k | 1U << (k + 2) % 3)});
  }
  admit(whole).drawn = Drawn{source_.id};
}

bool Parent::pristine() const {
  if (!started()) return true;
  if (vertices_.size() != 3 || std::ranges::any_of(vertices_, [](const MeshVertex& v) { return v.site; }))
    return false;
  const FaceState* own = state(whole);
  return own && own->drawn == Drawn{source_.id};
}

void Parent::offer_if_stray() {
  if (cells == 0 && vertices_.size() == 3) workshop_.strays.push_back(source_.id);
}

void Parent::set_site(std::uint32_t corner, MeshSite* site) {
  vertices_[corner].site = site;
  if (!site) offer_if_stray();
}

void Parent::set_drawn(FaceState& state, const Drawn& drawn) {
  state.drawn = drawn;
  offer_if_stray();
}

Parent::SideKey Parent::key_of(std::uint32_t side, Vec2 at) const {
  return {side, dot(at - place(side), place(side + 1) - place(side))};
}

std::pair<std::uint32_t, std::uint32_t> Parent::neighbours(std::uint32_t side, Vec2 at) const {
  const auto [here, after] = sides_.equal_range(key_of(side, at));
  const bool has_before = here != sides_.begin() && std::prev(here)->first.first == side;
  const bool has_after = after != sides_.end() && after->first.first == side;
  return {has_before ? std::prev(here)->second : side, has_after ? after->second : (side + 1) % 3};
}

std::optional<std::uint32_t> Parent::vertex_on(std::uint32_t side, Vec2 at) const {
  const auto found = sides_.find(key_of(side, at));
  return found == sides_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::uint32_t> Parent::outline(std::uint32_t side) const {
  std::vector<std::uint32_t> numbers{side};
  for (auto each = sides_.lower_bound({side, -infinity}); each != sides_.end() && each->first.first == side;
       ++each)
    numbers.push_back(each->second);
  numbers.push_back((side + 1) % 3);
  return numbers;
}

FaceState* Parent::state(const Face& face) const {
  if (highest(face) >= vertices_.size()) return nullptr;
  FaceState* known = vertices_[highest(face)].faces;
  while (known && !(known->face[0] == face[0] && known->face[1] == face[1] && known->face[2] == face[2]))
    known = known->next;
  return known;
}

void Parent::fail_with(Status why) {
  workshop_.failure = std::move(why);
  if (!std::exchange(broken_, true)) workshop_.broken.push_back(this);
}

void Parent::find(const Box2& area, std::vector<FaceState*>& faces) {
  if (broken_) return;
  if (!mesher_) {
    if (!touches({place(0), place(1), place(2)}, area)) return;
    start();
    faces.push_back(state(whole));
    return;
  }
  try {
    workshop_.found.clear();
    mesher_->find({area.min - origin_, area.max - origin_}, workshop_.found);
    for (const Face& face : workshop_.found) {
      FaceState* known = state(lowest_first(face));
      if (!known || !known->live) throw std::logic_error("it found a face that it never added");
      faces.push_back(known);
    }
  } catch (...) {
    fail_with(detail::command_threw(Triangulate::name));
  }
}

void Parent::drop(FaceState& state) {
  FaceState** link = &vertices_[highest(state.face)].faces;
  while (*link != &state) link = &(*link)->next;
  *link = state.next;
  workshop_.faces.release(state);
}

void Parent::retire(FaceState& state) {
  if (!state.drawn) {
    drop(state);
    return;
  }
  state.live = false;
  workshop_.faces.withdraw(state);
  workshop_.faces.touch(state);
}

FaceState& Parent::admit(const Face& face) {
  FaceState* known = state(face);
  if (!known) {
    known = &workshop_.faces.make(*this, face);
    known->next = std::exchange(vertices_[highest(face)].faces, known);
  }
  known->live = true;
  workshop_.faces.disturb(*known);
  return *known;
}

void Parent::apply(auto&& step) {
  if (broken_) return;
  FaceChange& edit = workshop_.edit;
  edit.added.clear();
  edit.removed.clear();
  try {
    step(edit);
    for (const Face& face : edit.removed) {
      FaceState* known = state(lowest_first(face));
      if (!known || !known->live) throw std::logic_error("it removed a face that it never added");
      retire(*known);
    }
    for (const Face& face : edit.added) {
      if (highest(face) >= vertices_.size() ||
          !(vertices_[face[0]].live && vertices_[face[1]].live && vertices_[face[2]].live))
        throw std::logic_error("it added a face with an unknown vertex");
      admit(recent_ = lowest_first(face));
    }
  } catch (...) {
    fail_with(detail::command_threw(Triangulate::name));
  }
}

void Parent::start_mesher() {
  mesher_.reset();
  recent_ = whole;
  Status status =
      workshop_.triangulate({place(0) - origin_, place(1) - origin_, place(2) - origin_}, mesher_);
  if (status && !mesher_)
    status = fail(ErrorCode::command_failed, {"the 'triangulate' command made no mesher"});
  if (!status) fail_with(std::move(status));
}

void Parent::enter(std::uint32_t number) {
  const MeshVertex& vertex = vertices_[number];
  if (vertex.sides == 0) {
    apply([&](FaceChange& edit) { mesher_->insert(number, vertex.at - origin_, recent_, edit); });
    return;
  }
  const std::uint32_t side = side_of(vertex);
  const auto ends = neighbours(side, vertex.at);
  sides_.emplace(key_of(side, vertex.at), number);
  apply(
      [&](FaceChange& edit) { mesher_->split(number, vertex.at - origin_, ends.first, ends.second, edit); });
}

std::uint32_t Parent::add(const MeshVertex& vertex, const Face& near) {
  start();
  if (!mesher_ && !broken_) {
    origin_ = vertex.at;
    start_mesher();
  }
  auto number = static_cast<std::uint32_t>(vertices_.size());
  if (free_numbers_ == 0) {
    vertices_.push_back(vertex);
  } else {
    number = std::exchange(spare_numbers_[--free_numbers_], spare_numbers_.back());
    spare_numbers_.pop_back();
    vertices_[number] = vertex;
  }
  recent_ = near;
  enter(number);
  return number;
}

void Parent::remove(std::uint32_t number) {
  MeshVertex& vertex = vertices_[number];
  if (vertex.sides != 0) sides_.erase(key_of(side_of(vertex), vertex.at));
  vertex.live = false;
  spare_numbers_.push_back(number);
  if (!std::exchange(unsettled_, true)) workshop_.unsettled.push_back(this);
  apply([&](FaceChange& edit) { mesher_->remove(number, edit); });
}

void Parent::put_back(std::uint32_t number) {
  spare_numbers_.erase(std::prev(std::find(spare_numbers_.rbegin(), spare_numbers_.rend(), number).base()));
  vertices_[number].live = true;
  enter(number);
}

bool Parent::repair() {
  broken_ = false;
  std::erase(workshop_.broken, this);
  for (const MeshVertex& vertex : vertices_) {
    for (FaceState* next = vertex.faces; next;) {
      FaceState& known = *std::exchange(next, next->next);
      if (known.live) retire(known);
    }
  }
  admit(whole);
  start_mesher();
  sides_.clear();
  for (const bool on_outline : {true, false}) {
    for (std::uint32_t number = 3; number < vertices_.size(); ++number) {
      if (vertices_[number].live && (vertices_[number].sides != 0) == on_outline) enter(number);
    }
  }
  return !broken_;
}

void Parent::settle() {
  unsettled_ = false;
  free_numbers_ = static_cast<std::uint32_t>(spare_numbers_.size());
  if (vertices_.size() > 3 + free_numbers_) return;
  mesher_.reset();
  vertices_.resize(3);
  vertices_.shrink_to_fit();
  spare_numbers_ = std::vector<std::uint32_t>();
  free_numbers_ = 0;
  offer_if_stray();
}

}  // namespace dtc
