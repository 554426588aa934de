#include "services/modification/spread.hpp"
#include "services/modification/tool.hpp"

namespace dtc {
namespace {

/// Shows a host's command the posts around its pose, and carries out what it asks.
class OwnTool final : public Tool {
 public:
  OwnTool(const OwnShape& shape, const Grid& grid)
      : modify_(shape.modify),
        half_(ceil_index(shape.reach / grid.spacing)),
        spacing_(grid.spacing),
        spoil_{rounded(shape.soil_mass / kilograms(grid)), shape.soil},
        heights_(static_cast<std::size_t>(2 * half_ + 1) * (2 * half_ + 1)),
        soils_(heights_.size()),
        orders_(3 * heights_.size()) {}

  std::unique_ptr<Tool> clone() const override { return std::make_unique<OwnTool>(*this); }
  double reach() const override { return (half_ + 1) * spacing_; }
  std::int64_t held() const override { return spoil_.mass; }
  bool loosens() const override { return true; }
  void lift() override {}

  Spoil release(Ground& /*ground*/, const Window& /*window*/) override { return std::exchange(spoil_, {}); }

  Status sense(const Surroundings& surroundings, const Window& window, const Step& step,
               Reaction& reaction) override {
    const PostIndex centre = nearest_post(window.grid(), plan(step.pose.position));
    posts_ = padded({centre, centre}, half_);
    for_each_post(posts_, [&](PostIndex post) {
      const Site site = window[post];
      heights_[offset_in(posts_, post)] = site.surface();
      soils_[offset_in(posts_, post)] = surroundings.ground.column(*site.tile, site.slot).soil();
    });
    std::ranges::fill(orders_, 0.0);
    const auto side = static_cast<std::size_t>(width(posts_));
    const Patch patch{place_of(window.grid(), posts_.min),
                      spacing_,
                      side,
                      side,
                      heights_,
                      soils_,
                      static_cast<double>(spoil_.mass) * kilograms(window.grid()),
                      orders(0),
                      orders(1),
                      orders(2)};
    Reaction own = reaction;
    own.carried = patch.held;
    if (Status status = modify_(step.pose, step.duration, patch, own); !status) return status;
    if (!std::ranges::all_of(orders_, [](double value) { return value >= 0 && value <= 1e9; })) {
      return fail(ErrorCode::command_failed,
                  {"the 'modify' command gave a press, dig or heap that is NaN, negative or over 1e9"});
    }
    if (!surroundings.moves_soil && std::ranges::any_of(std::span(orders_).subspan(heights_.size()),
                                                        [](double value) { return value > 0; })) {
      return fail(
          ErrorCode::command_failed,
          {"the 'modify' command gave a dig or a heap, but where network.role is client, an OwnShape may "
           "only press: add it on the authority"});
    }
    if (!finite(own.force) || !finite(own.moment)) {
      return fail(ErrorCode::command_failed,
                  {"the 'modify' command gave a force or moment that is not finite"});
    }
    own.id = reaction.id;
    reaction = own;
    return {};
  }

  void act(Ground& ground, const Window& window, const Step& /*step*/) override {
    double wanted = 0;
    for_each_post(posts_, [&](PostIndex post) {
      const Site site = window[post];
      const std::size_t i = offset_in(posts_, post);
      if (std::isnan(site.base())) return;
      wanted += orders(2)[i];
      if (orders(0)[i] == 0 && orders(1)[i] == 0) return;
      Column column = ground.column(*site.tile, site.slot);
      const auto units = [&](double depth) {
        return static_cast<std::int32_t>(rounded(std::min<double>(depth / height_unit, column.soft_depth())));
      };
      column.press(units(orders(0)[i]));
      spoil_.add(column.dig(units(orders(1)[i])));
      ground.write(*site.tile, site.slot, column.post());
    });
    if (wanted == 0) return;
    Dealer dealer(rounded(std::min(wanted / kilograms(window.grid()), static_cast<double>(spoil_.mass))),
                  wanted);
    for_each_post(posts_, [&](PostIndex post) {
      if (!std::isnan(window[post].base()))
        heap_post(ground, window[post], spoil_, dealer.share(orders(2)[offset_in(posts_, post)]));
    });
  }

 private:
  /// 0 is press, 1 is dig and 2 is heap.
  std::span<double> orders(std::size_t kind) {
    return std::span(orders_).subspan(kind * heights_.size(), heights_.size());
  }

  Modify modify_;
  std::int32_t half_;  // Posts from the middle one to the patch's edge.
  double spacing_;
  Spoil spoil_;
  PostBox posts_;
  std::vector<double> heights_;
  std::vector<SoilId> soils_;
  std::vector<double> orders_;
};

}  // namespace

ToolResult make_tool(const OwnShape& shape, const Ground& ground) {
  if (!shape.modify) return fail(ErrorCode::invalid_argument, {"an OwnShape has no 'modify' command"});
  const Status valid = first_failure({check_size("an OwnShape's reach", shape.reach, ground.grid()),
                                      check_range("an OwnShape's soil_mass", shape.soil_mass, 0, 1e9),
                                      check_range("an OwnShape's soil", shape.soil, 0,
                                                  static_cast<double>(ground.soils().all().size() - 1))});
  if (!valid) return valid.error();
  return std::unique_ptr<Tool>(std::make_unique<OwnTool>(shape, ground.grid()));
}

}  // namespace dtc
