#include "services/visualization/parent.hpp"

#include <stdexcept>

#include "services/base/text.hpp"
#include "services/visualization/face.hpp"

namespace dtc {
namespace {

double plan_area(const Triangle& triangle) {
  const auto& [a, b, c] = triangle.vertices;
  return cross(plan(b.position - a.position), plan(c.position - a.position)) / 2;
}

}  // namespace

bool refinable(const Triangle& triangle) {
  const Box2 box = bounds(triangle);
  return std::abs(plan_area(triangle)) > 10 * weld * length(box.max - box.min);
}

Parent::Parent(const Triangle& source) : source_(source), clockwise_(plan_area(source) < 0) {
  for (std::uint32_t i = 0; i < 3; ++i) {
    vertices_.push_back(
        {plan(source_corner(i).position), 0, static_cast<std::uint8_t>(1U << i | 1U << (i + 2) % 3)});
  }
  faces_[whole] = {.live = true, .id = source.id};
}

FaceState* Parent::state(const Face& face) {
  const auto found = faces_.find(face);
  return found == faces_.end() ? nullptr : &found->second;
}

Vertex Parent::on_plane(std::uint32_t number) const {
  if (number < 3) return source_corner(number);
  const MeshVertex& vertex = vertices_[number];
  if (vertex.sides != 0) {
    // From the side's ends alone, in an order that the neighbour shares, so that both get the same bits.
    const auto side = static_cast<std::uint32_t>(std::countr_zero(vertex.sides));
    const Vertex* a = &source_corner(side);
    const Vertex* b = &source_corner((side + 1) % 3);
    if (std::tie(b->position.x, b->position.y) < std::tie(a->position.x, a->position.y)) std::swap(a, b);
    const Vec3 edge = b->position - a->position;
    const double t = dot(vertex.at - plan(a->position), plan(edge)) / dot(plan(edge), plan(edge));
    return {with_z(vertex.at, a->position.z + t * edge.z), a->uv + (b->uv - a->uv) * t};
  }
  const auto& [a, b, c] = source_.vertices;
  const Vec3 ab = b.position - a.position;
  const Vec3 ac = c.position - a.position;
  const Vec2 p = vertex.at - plan(a.position);
  const double u = cross(p, plan(ac)) / cross(plan(ab), plan(ac));
  const double v = cross(plan(ab), p) / cross(plan(ab), plan(ac));
  return {with_z(vertex.at, a.position.z + u * ab.z + v * ac.z),
          a.uv + (b.uv - a.uv) * u + (c.uv - a.uv) * v};
}

Triangle Parent::triangle(const Face& face, TriangleId id, const std::array<double, 3>& changes) const {
  Triangle result{id};
  for (std::size_t i = 0; i < 3; ++i) {
    result.vertices[i] = on_plane(face[i]);
    result.vertices[i].position.z += changes[i];
  }
  if (clockwise_) std::swap(result.vertices[1], result.vertices[2]);
  return result;
}

double Parent::along(std::uint32_t side, Vec2 at) const {
  const Vec2 edge = vertices_[(side + 1) % 3].at - vertices_[side].at;
  return dot(at - vertices_[side].at, edge) / dot(edge, edge);
}

Parent::Side Parent::nearest_side(Vec2 at) const {
  Side nearest{0, infinity, {}};
  for (std::uint32_t i = 0; i < 3; ++i) {
    const Vec2 edge = vertices_[(i + 1) % 3].at - vertices_[i].at;
    const Vec2 inward = left_of(edge) * (1 / length(edge));
    const double distance = dot(at - vertices_[i].at, inward);
    if (distance < nearest.distance)
      nearest = {i, distance, std::abs(distance) < weld / 10 ? at : at - inward * distance};
  }
  return nearest;
}

void Parent::find(const Box2& area, std::vector<Face>& faces) {
  if (!health_) return;
  if (!mesher_) {
    if (touches(corners(whole), area)) faces.push_back(whole);
    return;
  }
  const std::size_t first = faces.size();
  try {
    mesher_->find({area.min - origin_, area.max - origin_}, faces);
    for (Face& face : std::span(faces).subspan(first)) {
      const FaceState* known = state(face = lowest_first(face));
      if (!known || !known->live) throw std::logic_error("it found a face that it never added");
    }
  } catch (...) {
    health_ = detail::command_threw(Triangulate::name);
    faces.resize(first);
  }
}

std::uint32_t Parent::add_vertex(const MeshVertex& vertex) {
  const auto [entry, is_new] = by_place_.try_emplace(vertex.at, static_cast<std::uint32_t>(vertices_.size()));
  if (is_new && free_numbers_.empty()) {
    vertices_.emplace_back();
  } else if (is_new) {
    entry->second = free_numbers_.back();
    free_numbers_.pop_back();
  }
  vertices_[entry->second] = vertex;
  return entry->second;
}

void Parent::move(std::uint32_t number, double change, FaceChange& edit) {
  if (std::exchange(vertices_[number].change, change) != change)
    find(around(vertices_[number].at, weld), edit.added);
}

void Parent::start_mesher(Vec2 origin, const Triangulate& triangulate) {
  origin_ = origin;
  mesher_.reset();
  health_ =
      triangulate({vertices_[0].at - origin, vertices_[1].at - origin, vertices_[2].at - origin}, mesher_);
  if (health_ && !mesher_) {
    health_ = fail(ErrorCode::command_failed, {"the 'triangulate' command made no mesher"});
  }
}

void Parent::touch(const Face& face, FaceState& state) {
  if (!std::exchange(state.touched, true)) touched_.push_back(face);
}

void Parent::retire(const Face& face) {
  FaceState* known = state(face);
  if (!known || !known->live) throw std::logic_error("it removed a face that it never added");
  known->live = false;
  touch(face, *known);
}

void Parent::admit(const Face& face) {
  const auto is_live = [&](std::uint32_t number) {
    return number < vertices_.size() && vertices_[number].live;
  };
  if (!std::ranges::all_of(face, is_live)) throw std::logic_error("it added a face with an unknown vertex");
  FaceState& known = faces_[face];
  known.live = true;
  touch(face, known);
}

void Parent::apply(auto&& step, FaceChange& edit) {
  if (!health_) return;
  try {
    step();
    for (Face& face : edit.removed) retire(face = lowest_first(face));
    for (Face& face : edit.added) admit(face = lowest_first(face));
  } catch (...) {
    health_ = detail::command_threw(Triangulate::name);
    edit = {};
  }
}

void Parent::set_on_outline(Vec2 at, double change, const Triangulate& triangulate, FaceChange& edit) {
  const auto is_here = [&](std::uint32_t number) { return length(vertices_[number].at - at) <= 2 * weld; };
  for (const std::uint32_t corner : whole) {
    if (is_here(corner)) {
      move(corner, change, edit);
      return;
    }
  }
  const Side side = nearest_side(at);
  const double t = along(side.index, at);
  if (std::abs(side.distance) > weld || t <= 0 || t >= 1) return;

  auto& between = sides_[side.index];
  const auto next = between.lower_bound(t);
  const std::uint32_t from = next == between.begin() ? side.index : std::prev(next)->second;
  const std::uint32_t to = next == between.end() ? (side.index + 1) % 3 : next->second;
  if (is_here(from) || is_here(to)) {
    move(is_here(from) ? from : to, change, edit);
    return;
  }
  const std::uint32_t number = add_vertex({at, change, static_cast<std::uint8_t>(1U << side.index)});
  between.emplace_hint(next, t, number);
  if (!mesher_ && health_) start_mesher(at, triangulate);
  apply([&] { mesher_->split(number, at - origin_, from, to, edit); }, edit);
}

void Parent::set_inside(Vec2 at, double change, const Face& near, const Triangulate& triangulate,
                        FaceChange& edit) {
  if (const auto known = by_place_.find(at); known != by_place_.end() && vertices_[known->second].live) {
    move(known->second, change, edit);
    return;
  }
  const std::uint32_t number = add_vertex({at, change});
  if (!mesher_ && health_) start_mesher(at, triangulate);
  apply([&] { mesher_->insert(number, at - origin_, near, edit); }, edit);
}

void Parent::remove(std::uint32_t number, FaceChange& edit) {
  MeshVertex& vertex = vertices_[number];
  if (vertex.sides != 0) {
    const auto side = static_cast<std::uint32_t>(std::countr_zero(vertex.sides));
    sides_[side].erase(along(side, vertex.at));
  }
  vertex.live = false;
  removed_.push_back(number);
  apply([&] { mesher_->remove(number, edit); }, edit);
}

void Parent::repair(const Triangulate& triangulate) {
  start_mesher(origin_, triangulate);
  if (!health_) return;
  for (const auto& [face, known] : faces_) {
    if (known.live) retire(face);
  }
  admit(whole);
  Face near = whole;
  const auto replay = [&](auto&& step) {
    FaceChange edit;
    apply([&] { step(edit); }, edit);
    if (!edit.added.empty()) near = edit.added.back();
  };
  for (std::uint32_t side = 0; side < 3; ++side) {
    std::uint32_t from = side;
    for (const auto& entry : sides_[side]) {
      const std::uint32_t number = entry.second;
      replay([&](FaceChange& edit) {
        mesher_->split(number, vertices_[number].at - origin_, from, (side + 1) % 3, edit);
      });
      from = number;
    }
  }
  for (std::uint32_t number = 3; number < vertices_.size(); ++number) {
    if (!vertices_[number].live || vertices_[number].sides != 0) continue;
    replay([&](FaceChange& edit) { mesher_->insert(number, vertices_[number].at - origin_, near, edit); });
  }
}

void Parent::settle() {
  for (const Face& face : touched_) {
    const auto known = faces_.find(face);
    known->second.touched = false;
    if (!known->second.live) faces_.erase(known);
  }
  touched_.clear();
  for (const std::uint32_t number : removed_) {
    if (!vertices_[number].live && by_place_.erase(vertices_[number].at) != 0)
      free_numbers_.push_back(number);
  }
  removed_.clear();
}

}  // namespace dtc
