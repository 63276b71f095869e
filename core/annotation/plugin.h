#pragma once

#include "core/annotation/annotator.h"
#include "core/annotation/plugin_version.h"

#ifdef _WIN32
#define FACETIER_PLUGIN_EXPORT extern "C" __declspec(dllexport)
#else
#define FACETIER_PLUGIN_EXPORT extern "C" __attribute__((visibility("default")))
#endif

#define FACETIER_PLUGIN_MARK "facetier plugin for version "

/// Makes a shared library a plugin with these annotators, as in
/// `FACETIER_PLUGIN(std::make_shared<Smile>())`.
#define FACETIER_PLUGIN(...)                                     \
  FACETIER_PLUGIN_EXPORT const char* facetier_plugin_version() { \
    return FACETIER_PLUGIN_MARK FACETIER_PLUGIN_VERSION;         \
  }                                                              \
  FACETIER_PLUGIN_EXPORT void facetier_plugin_annotators(        \
      std::vector<facetier::AnnotatorPtr>& annotators) {         \
    annotators = {__VA_ARGS__};                                  \
  }
