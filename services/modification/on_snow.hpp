#pragma once

// Snow is a layer of its own, in series with the soil. A tool for soil is wrapped in one that handles the
// snow.

#include "services/modification/tool.hpp"

namespace dtc {

/// In summer, the result does just what the tool does.
std::unique_ptr<Tool> on_snow(std::unique_ptr<Tool> tool, const Shape& shape, const Grid& grid);

/// A tool that leaves all to another, until it overrides that.
class ToolWrapper : public Tool {
 public:
  explicit ToolWrapper(std::unique_ptr<Tool> inner) : inner_(std::move(inner)) {}
  ToolWrapper(const ToolWrapper& other) : Tool(other), inner_(other.inner_->clone()) {}
  ToolWrapper& operator=(const ToolWrapper&) = delete;

  double reach() const override { return inner_->reach(); }
  Spoil release(Ground& ground, const Window& window) override { return inner_->release(ground, window); }
  bool loosens() const override { return inner_->loosens(); }
  std::optional<Rectangle> shield() const override { return inner_->shield(); }
  std::int64_t held() const override { return inner_->held(); }
  Haul* haul() override { return inner_->haul(); }

 protected:
  Tool& inner() { return *inner_; }
  const Tool& inner() const { return *inner_; }

 private:
  std::unique_ptr<Tool> inner_;
};

std::unique_ptr<Tool> make_plough(std::unique_ptr<Tool> cutter, double width, double height,
                                  const Grid& grid);

}  // namespace dtc
