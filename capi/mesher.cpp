// A mesher of the host's own.

#include <stdexcept>

#include "capi/commands.hpp"

using namespace dtc;
using namespace dtc::capi;

namespace {

class HostMesher final : public Mesher {
 public:
  HostMesher() = default;
  HostMesher(const HostMesher&) = delete;
  HostMesher& operator=(const HostMesher&) = delete;
  ~HostMesher() override {
    if (c_.destroy) c_.destroy(c_.state);
  }

  void adopt(const dtc_mesher& c) {
    c_ = c;
    if (!c.insert || !c.split || !c.remove || !c.find)
      refuse({"a mesher needs insert, split, remove and find"});
  }

  void insert(std::uint32_t vertex, Vec2 at, const Face& nearby, FaceChange& change) override {
    const dtc_vec2 place = to_c(at);
    const dtc_face face = to_c(nearby);
    call(c_.insert, vertex, &place, &face, as_list(change.removed), as_list(change.added));
  }

  void split(std::uint32_t vertex, Vec2 at, std::uint32_t from, std::uint32_t to,
             FaceChange& change) override {
    const dtc_vec2 place = to_c(at);
    call(c_.split, vertex, &place, from, to, as_list(change.removed), as_list(change.added));
  }

  void remove(std::uint32_t vertex, FaceChange& change) override {
    call(c_.remove, vertex, as_list(change.removed), as_list(change.added));
  }

  void find(const Box2& area, std::vector<Face>& faces) override {
    const dtc_box2 box = to_c(area);
    call(c_.find, &box, as_list(faces));
  }

 private:
  /// A mesher fails by throwing, which happens here after the host's function has returned.
  void call(auto function, auto... arguments) const {
    const Status status = Host{function, c_.state}(arguments...);
    if (!status) throw std::runtime_error(status.error().message);
  }

  dtc_mesher c_{};
};

Status make_mesher(Host<dtc_triangulate_fn> host, const std::array<Vec2, 3>& corners,
                   std::unique_ptr<Mesher>& mesher) {
  auto made = std::make_unique<HostMesher>();  // First, so that the host's state always has an owner.
  dtc_mesher c{sizeof c};
  if (Status status = host(lend(std::span<const Vec2>(corners)), &c); !status) return status;
  made->adopt(c);
  mesher = std::move(made);
  return {};
}

}  // namespace

dtc_status dtc_set_triangulate(dtc_core* core, dtc_view_id id, dtc_triangulate_fn command, void* context) {
  return with_core(core, [&](Core& own) {
    return own.set_command(to_own<ViewId>(id), command_of<Triangulate>(command, context, make_mesher));
  });
}
