#pragma once

#include "core/annotation/annotator.h"
#include "core/annotation/plugin_version.h"
#include "core/base/platform.h"

#define FACETIER_PLUGIN_MARK "facetier plugin for version "

/// Makes a shared library a plugin with these annotators, as in
/// `FACETIER_PLUGIN(std::make_shared<Smile>())`.
#define FACETIER_PLUGIN(...)                                         \
  extern "C" FACETIER_EXPORT const char* facetier_plugin_version() { \
    return FACETIER_PLUGIN_MARK FACETIER_PLUGIN_VERSION;             \
  }                                                                  \
  extern "C" FACETIER_EXPORT void facetier_plugin_annotators(        \
      std::vector<facetier::AnnotatorPtr>& annotators) {             \
    annotators = {__VA_ARGS__};                                      \
  }
