#pragma once

// Edits an OpenSceneGraph terrain in place as the ground changes. The core's coordinates are the scene's
// world coordinates. See docs/osg.md.

#include <cstdint>
#include <map>
#include <memory>

#include <dtc/axes.hpp>
#include <dtc/core.hpp>

namespace osg {
class Camera;
class Node;
class Texture2D;
}  // namespace osg

// Not dtc::osg, which would hide OpenSceneGraph's own namespace.
namespace dtc::scene {

struct AttachmentSettings {
  Axes axes;                 ///< The core's own `Settings::axes`.
  ViewSettings view;         ///< For each level of detail.
  bool supply_base = true;   ///< Whether the node is the core's base surface too.
  std::uint32_t mask = ~0U;  ///< Nodes whose mask shares no bit with this are not ground: trees, say.
  const osg::Camera* camera = nullptr;  ///< Gives the eye. By default, the topmost camera above the node.
  /// By `Surface::material`, in place of the generated ones. They should repeat, and the attachment holds
  /// them.
  std::map<std::uint32_t, osg::Texture2D*> soil_textures;
  double soil_texture_size = 2;  ///< m of ground that a soil texture spans.
};

/// Joins a core to a node. The core may be moved; once it is destroyed, calls that need it fail with
/// `stale_id`. All calls belong to the thread of the update traversal, which need not be the one that drives
/// the core, but for `supply_base`.
class Attachment {
 public:
  /// Adds an update callback to the node, which must be a group of any kind. With
  /// `AttachmentSettings::supply_base`, this calls `supply_base`.
  static Result<Attachment> create(Core& core, osg::Node& terrain, const AttachmentSettings& options = {});

  Attachment(Attachment&& other) noexcept;
  Attachment& operator=(Attachment&& other) noexcept;
  /// Puts the node back as it was, and removes the views. The core keeps its base surface.
  ~Attachment();

  /// Makes the core's base surface a copy of the undisturbed triangles, at the finest detail that was
  /// resident at the last refresh. This sets a command of the core, so no update may be running.
  Status supply_base();

  Status set_region(const Box2& region);
  Status set_budgets(const Budgets& budgets);

  /// What the update traversal does: follows the graph, passes the eye and picks up. Gives the sum over the
  /// levels of detail, with the worst of their errors.
  Result<PickUp> refresh();
  /// The first error of the update traversals since the last call: a callback cannot return one.
  Status take_status();

 private:
  struct State;
  explicit Attachment(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace dtc::scene
