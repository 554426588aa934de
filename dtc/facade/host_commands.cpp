#include "dtc/facade/host_commands.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace dtc {

class ExactCorners {
 public:
  void learn(const Triangle& own, const Conversion& to_core, const Conversion& to_host) {
    for (const Vertex& vertex : own.vertices) {
      for (const double value : {vertex.position.x, vertex.position.y, vertex.position.z}) {
        const double back = to_host.length(to_core.length(value));
        if (back != value && !std::isnan(back)) exceptions_.emplace(back, value);
      }
    }
  }

  Vec3 restored(Vec3 position) const {
    for (double* value : {&position.x, &position.y, &position.z}) {
      if (const auto exception = exceptions_.find(*value); exception != exceptions_.end())
        *value = exception->second;
    }
    return position;
  }

  Triangle restored(Triangle triangle) const {
    for (Vertex& vertex : triangle.vertices) vertex.position = restored(vertex.position);
    return triangle;
  }

 private:
  std::unordered_map<double, double> exceptions_;
};

std::shared_ptr<ExactCorners> make_exact_corners() {
  return std::make_shared<ExactCorners>();
}

namespace {

struct Wrapper {
  Conversion in;
  Conversion out;
  std::shared_ptr<ExactCorners> corners;  // Only for a view.

  /// Most commands hear of no place or force.
  template <class C>
  C operator()(C command) const {
    return command;
  }

  SupplyHeights operator()(const SupplyHeights& command) const {
    return SupplyHeights([*this, command](std::span<const Vec2> at, std::span<double> heights) {
      Status status = command(out(at), heights);
      for (double& height : heights) height = in.height(height);
      return status;
    });
  }

  SupplyTriangles operator()(const SupplyTriangles& command) const {
    return SupplyTriangles([*this, command](const Box2& area, std::vector<Triangle>& triangles) {
      Status status = command(out(area), triangles);
      for (Triangle& triangle : triangles) {
        if (corners) corners->learn(triangle, in, out);
        triangle = in(triangle);
      }
      return status;
    });
  }

  SupplyProfiles operator()(const SupplyProfiles& command) const {
    return SupplyProfiles([*this, command](std::span<const Vec2> at, std::span<SoilProfile> profiles) {
      return command(out(at), profiles);
    });
  }

  SupplyConditions operator()(const SupplyConditions& command) const {
    return SupplyConditions([*this, command](std::span<const Vec2> at, std::span<Condition> conditions) {
      return command(out(at), conditions);
    });
  }

  ReadPoses operator()(const ReadPoses& command) const {
    return ReadPoses([*this, command](std::span<ModifierPose> poses) {
      for (ModifierPose& entry : poses) entry.pose = out(entry.pose);
      Status status = command(poses);
      for (ModifierPose& entry : poses) entry.pose = in(entry.pose);
      return status;
    });
  }

  ApplyForces operator()(const ApplyForces& command) const {
    return ApplyForces(
        [*this, command, converted = std::vector<Reaction>()](std::span<const Reaction> reactions) mutable {
          converted.resize(reactions.size());
          std::ranges::transform(reactions, converted.begin(), out);
          return command(converted);
        });
  }

  SoilResponse operator()(const SoilResponse& command) const {
    return SoilResponse([*this, command](SoilContact contact, SoilStrength& strength) {
      contact.at = out(contact.at);
      return command(contact, strength);
    });
  }

  SizeCrater operator()(const SizeCrater& command) const {
    return SizeCrater([*this, command](const Explosion& explosion, const Soil& soil, Crater& crater) {
      return command(out(explosion), soil, crater);
    });
  }

  SupplyFeatures operator()(const SupplyFeatures& command) const {
    return SupplyFeatures([*this, command](const Box2& area, std::vector<Feature>& features) {
      Status status = command(out(area), features);
      for (Feature& feature : features) feature = in(std::move(feature));
      return status;
    });
  }

  FeaturesChanged operator()(const FeaturesChanged& command) const {
    return FeaturesChanged([*this, command](std::span<const FeatureChange> changes) {
      std::vector<FeatureChange> own;
      own.reserve(changes.size());
      for (const auto& [feature, removed] : changes) own.push_back({out(feature), removed});
      return command(own);
    });
  }

  DamageFeature operator()(const DamageFeature& command) const {
    return DamageFeature([*this, command](const Impact& impact, const Feature& feature, FeatureState& state) {
      const FeatureState before = state;
      const FeatureState offered = out(before);
      FeatureState own = offered;
      Status status = command({impact.kind, out(impact.explosion), out(impact.hull)}, out(feature), own);
      state = in(own);
      // A breach that comes back a bit off would count as another.
      for (std::size_t i = 0; i < std::min(own.breaches.size(), before.breaches.size()); ++i) {
        if (own.breaches[i] == offered.breaches[i]) state.breaches[i] = before.breaches[i];
      }
      return status;
    });
  }

  SupplySnow operator()(const SupplySnow& command) const {
    return SupplySnow([*this, command](std::span<const Vec2> at, std::span<SnowLayer> layers) {
      return command(out(at), layers);
    });
  }

  SnowChanged operator()(const SnowChanged& command) const {
    return SnowChanged(
        [*this, command](const Winter& winter, const Box2& area) { return command(winter, out(area)); });
  }

  CompressSnow operator()(const CompressSnow& command) const {
    return CompressSnow([*this, command](SnowContact contact, double& density) {
      contact.at = out(contact.at);
      return command(contact, density);
    });
  }

  SnowSprayed operator()(const SnowSprayed& command) const {
    return SnowSprayed([*this, command](std::span<const Spray> sprays) {
      std::vector<Spray> own;
      own.reserve(sprays.size());
      for (const auto& [id, at, velocity, mass] : sprays) own.push_back({id, out(at), out(velocity), mass});
      return command(own);
    });
  }

  ChooseMaterial operator()(const ChooseMaterial& command) const {
    return ChooseMaterial([*this, command](const Triangle& triangle, Surface& surface) {
      return command(corners->restored(out(triangle)), surface);
    });
  }

  ApplyDelta operator()(const ApplyDelta& command) const {
    return ApplyDelta([*this, command](const Delta& delta) {
      const auto in_host = [&](std::span<const MeshTriangle> triangles) {
        std::vector<MeshTriangle> own(triangles.begin(), triangles.end());
        for (MeshTriangle& each : own) each.triangle = corners->restored(out(each.triangle));
        return own;
      };
      return command(
          {delta.deleted, in_host(delta.added), in_host(delta.modified), out(delta.bounds), delta.error});
    });
  }

  HeightRectangle converted(const HeightRectangle& from, std::vector<HeightNode>& nodes) const {
    const bool transposed = out.transposes();
    nodes.resize(from.nodes.size());
    for (std::int64_t i = 0; i < std::ssize(nodes); ++i) {
      nodes[i] = from.nodes[transposed ? i % from.rows * from.columns + i / from.rows : i];
      nodes[i].height = out.height(nodes[i].height);
    }
    if (transposed) return {from.row, from.column, from.rows, from.columns, nodes};
    return {from.column, from.row, from.columns, from.rows, nodes};
  }

  CellMesh converted(CellMesh mesh, std::vector<Vertex>& vertices) const {
    vertices = out(mesh.vertices);
    for (Vertex& vertex : vertices) vertex.position = corners->restored(vertex.position);
    mesh.vertices = vertices;
    const Box3 bounds = out(mesh.bounds);
    mesh.bounds = {corners->restored(bounds.min), corners->restored(bounds.max)};
    return mesh;
  }

  /// For a command that takes pieces, each of which points to an array of `Element`.
  template <class Element, class Tag, class Piece>
  auto piecewise(const Command<Tag, std::span<const Piece>>& command) const {
    return Command<Tag, std::span<const Piece>>([*this, command](std::span<const Piece> pieces) {
      std::vector<std::vector<Element>> arrays(pieces.size());
      std::vector<Piece> own(pieces.size());
      for (std::size_t i = 0; i < pieces.size(); ++i) own[i] = converted(pieces[i], arrays[i]);
      return command(own);
    });
  }

  ApplyHeights operator()(const ApplyHeights& command) const { return piecewise<HeightNode>(command); }
  ApplyMeshes operator()(const ApplyMeshes& command) const { return piecewise<Vertex>(command); }
};

template <class Variant>
Variant wrapped(const Variant& command, const Wrapper& wrapper) {
  return std::visit(
      [&](const auto& own) -> Variant { return own && !own.has_standard_axes() ? wrapper(own) : own; },
      command);
}

}  // namespace

CoreCommand in_host_axes(const CoreCommand& command, const Conversion& to_core) {
  return wrapped(command, {to_core, to_core.inverse(), nullptr});
}

ViewCommand in_host_axes(const ViewCommand& command, const Conversion& to_core,
                         const std::shared_ptr<ExactCorners>& corners) {
  return wrapped(command, {to_core, to_core.inverse(), corners});
}

}  // namespace dtc
