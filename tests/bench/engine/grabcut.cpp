// Compares the object mask with OpenCV's GrabCut, on composites whose true mask is known.

#include "color/qimagebridge.h"
#include "support/composites.h"
#include "support/rig.h"

#include <QCoreApplication>
#include <QElapsedTimer>

#include <opencv2/imgproc.hpp>

#include <cstdio>

using namespace pixkiln;
using namespace pixkiln::test;

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    if (!hasCorpus())
        qFatal("needs the corpus of public pictures; set PIXKILN_CORPUS");
    Rig rig;
    double ourSum = 0, peerSum = 0;
    std::printf("| Composite | Overlap | GrabCut's | Time, ms | GrabCut's |\n|---|---|---|---|---|\n");
    for (int index = 0; index < compositeCount; ++index) {
        const Composite made = composite(index);
        RenderRequest request = rig.request(fromQImage(made.picture).value(), {"invert:mask=" + made.maskText()});
        request.maskOfStep = stepId(0);
        QElapsedTimer timer;
        timer.start();
        const Image ours = rig.render(request).value();
        const qint64 ourTime = timer.restart();

        QImage rgb = made.picture.convertToFormat(QImage::Format_RGB888);
        cv::Mat labels, background, foreground;
        cv::grabCut(cv::Mat(rgb.height(), rgb.width(), CV_8UC3, rgb.bits(), rgb.bytesPerLine()), labels,
                    {made.box.x(), made.box.y(), made.box.width(), made.box.height()}, background, foreground, 8,
                    cv::GC_INIT_WITH_RECT);
        const qint64 peerTime = timer.elapsed();
        const double our = made.overlap([&](int x, int y) { return ours.pixel(x, y).r > 0.5; });
        const double peer = made.overlap([&](int x, int y) { return labels.at<uchar>(y, x) & cv::GC_FGD; });
        std::printf("| %d | %.3f | %.3f | %lld | %lld |\n", index, our, peer, ourTime, peerTime);
        ourSum += our, peerSum += peer;
    }
    std::printf("| mean | %.3f | %.3f | | |\n", ourSum / compositeCount, peerSum / compositeCount);
    return ourSum < peerSum;
}
