#pragma once

#include <opencv2/core/mat.hpp>

#include "core/media/frame.h"

namespace facetier {

/// What a crop shows where it reaches past the picture.
enum class Outside : std::uint8_t { kRepeatEdge, kBlack };

/// An RGB crop taken straight from the decoder's planes. Where it shrinks the picture, pixels are
/// averaged first, so that fine detail does not alias.
cv::Mat3b crop_rgb(const Frame& frame, const Transform& image_from_crop, cv::Size size,
                   Outside outside = Outside::kRepeatEdge);

/// The same crop as a frame with half-size chroma. The sides of `size` are even.
Frame crop_frame(const Frame& frame, const Transform& image_from_crop, cv::Size size,
                 Outside outside);

/// The same for the brightness alone.
cv::Mat1b crop_luma(const Frame& frame, const Transform& image_from_crop, cv::Size size);

/// Samples any picture bilinearly, repeating its edge.
cv::Mat resample(const cv::Mat& source, const Transform& source_from_result, cv::Size size);

/// The frame upright, with square pixels and half-size chroma, in planes of its own. It is fitted
/// into `size`, whose sides are even. A frame that is laid out so already is copied exactly.
Frame upright_copy(const Frame& frame, cv::Size size);

/// The frame in planes of its own.
Frame clone(Frame frame);

/// How much larger than the frame its upright copy is.
float upright_scale(const Frame& frame, cv::Size size);

/// The even size for an upright copy.
cv::Size even_size(cv::Size size);

/// The whole picture as RGB, and back.
cv::Mat3b to_rgb(const Frame& frame);
Frame frame_from_rgb(const cv::Mat3b& rgb, const ColourEncoding& colour = {});

}  // namespace facetier
