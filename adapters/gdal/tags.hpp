#pragma once

#include <ogr_api.h>

#include <dtc/gdal/features.hpp>

namespace dtc::gdal {

/// Keys and values are in lower case.
using Tags = std::map<std::string, std::string, std::less<>>;

/// An object's attributes, with those that GDAL packs into `all_tags` or `other_tags`.
Tags tags_of(OGRFeatureH object);

/// The rule's tags must be in lower case too.
bool fits(const FeatureRule& rule, const Tags& tags);

/// Takes sizes, speed and surface from the tags. Maps are typed by hand, so a value that is not understood is
/// passed over.
void describe(Feature& feature, const Tags& tags);

}  // namespace dtc::gdal
