#include "peer.h"

#include <opencv2/imgproc.hpp>

#include <string_view>

bool runPeerJob(const char *job, PeerPicture in, PeerPicture out)
{
    const cv::Mat from(in.height, in.width, CV_8UC4, in.pixels);
    cv::Mat to(out.height, out.width, CV_8UC4, out.pixels);
    const std::string_view name = job;
    if (name == "saturation" || name == "channel mixer") {
        cv::transform(from, to, cv::Matx44f(name == "saturation" ? saturationMatrix : mixerMatrix));
    } else if (name == "gamma") {
        cv::Mat table(1, 256, CV_8U);
        for (int level = 0; level < 256; ++level)
            table.at<uchar>(level) = cv::saturate_cast<uchar>(255 * std::pow(level / 255., 1 / 2.2));
        cv::LUT(from, table, to);
    } else if (name == "Gaussian, sigma 5") {
        cv::GaussianBlur(from, to, {}, 5, 5, cv::BORDER_REPLICATE);
    } else if (name == "Gaussian, sigma 50") {
        // Three boxes, the usual fast stand-in.
        static cv::Mat between;
        cv::blur(from, to, {99, 99}, {-1, -1}, cv::BORDER_REPLICATE);
        cv::blur(to, between, {101, 101}, {-1, -1}, cv::BORDER_REPLICATE);
        cv::blur(between, to, {101, 101}, {-1, -1}, cv::BORDER_REPLICATE);
    } else if (name.starts_with("median ")) {
        cv::medianBlur(from, to, std::atoi(job + name.find(' ')));
    } else if (name == "dilate 15 x 15") {
        cv::dilate(from, to, cv::getStructuringElement(cv::MORPH_RECT, {15, 15}));
    } else if (name == "rotate 7 degrees") {
        cv::Mat turn = cv::getRotationMatrix2D({float(in.width - 1) / 2, float(in.height - 1) / 2}, -7, 1);
        turn.at<double>(0, 2) += (out.width - in.width) / 2.;
        turn.at<double>(1, 2) += (out.height - in.height) / 2.;
        cv::warpAffine(from, to, turn, to.size(), cv::INTER_LINEAR);
    } else {
        return false;
    }
    return true;
}
