#include "ui/canvas/openglsurface.h"

#include "editor/preview/previewer.h"
#include "ui/canvas/shownpicture.h"
#include "ui/textures/frametextures.h"

#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QOpenGLPaintDevice>
#include <QOpenGLShaderProgram>
#include <QOpenGLWidget>
#include <QPainter>
#include <QRegularExpression>

namespace pixkiln {
namespace {

constexpr auto wholeSurface =
    "#version 130\n"
    "void main() { gl_Position = vec4(4 * ivec2(gl_VertexID & 1, gl_VertexID >> 1) - 1, 0, 1); }";

bool suitsOpenGl()
{
    static const QRegularExpression inSoftware("llvmpipe|softpipe|swrast|software",
                                               QRegularExpression::CaseInsensitiveOption);
    const QString wanted = qEnvironmentVariable("PIXKILN_CANVAS"), system = QGuiApplication::platformName();
    if (wanted == u"painter" || (system != u"xcb" && !system.startsWith("wayland")))
        return false;
    QOpenGLContext context;
    QOffscreenSurface surface;
    surface.create();
    if (!context.create() || !context.makeCurrent(&surface) || context.isOpenGLES()
        || context.format().majorVersion() < 3)
        return false;
    const QString renderer = reinterpret_cast<const char *>(context.functions()->glGetString(GL_RENDERER));
    return wanted == u"opengl" || !renderer.contains(inSoftware);
}

class OpenGlSurface : public QOpenGLWidget, FrameDrawer
{
public:
    OpenGlSurface(QWidget *canvas, Previewer *previewer, PaintCanvas paint)
        : QOpenGLWidget(canvas), m_previewer(previewer), m_paint(std::move(paint))
    {
        setAttribute(Qt::WA_TransparentForMouseEvents);
        // The painter needs these for the smooth outlines of tools.
        QSurfaceFormat smooth = format();
        smooth.setSamples(4);
        setFormat(smooth);
    }
    ~OpenGlSurface() override
    {
        disconnect(m_contextEnds);
        release();
    }
    Q_DISABLE_COPY_MOVE(OpenGlSurface)

protected:
    void initializeGL() override
    {
        m_contextEnds = connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &OpenGlSurface::release);
        m_textures =
            std::make_unique<FrameTextures>([this](const char *name) { return context()->getProcAddress(name); });
        m_program = std::make_unique<QOpenGLShaderProgram>();
        if (m_program->addShaderFromSourceCode(QOpenGLShader::Vertex, wholeSurface)
            && m_program->addShaderFromSourceFile(QOpenGLShader::Fragment, ":/canvas/frame.frag") && m_program->link())
            m_previewer->setScreen({true, m_textures->gpu()});
        else
            giveUp();
    }

    void paintGL() override
    {
        if (!m_program->isLinked())
            return;
        // A painter on the widget itself would be redirected to a pixmap during QWidget::grab().
        QOpenGLPaintDevice device(size() * devicePixelRatioF());
        device.setDevicePixelRatio(devicePixelRatioF());
        device.setDotsPerMeterX(logicalDpiX() / 0.0254);
        device.setDotsPerMeterY(logicalDpiY() / 0.0254);
        QPainter painter(&device);
        painter.setFont(font());
        m_paint(painter, *this);
        m_textures->notePainted();
    }

private:
    struct Layer {
        const Frame &frame;
        QTransform toPane;
        bool isSmooth = true;
    };

    static Layer placed(const Frame &frame, const Placement &placement)
    {
        const QRect region = frame.rendering.region;
        const QRectF target = placement.target(region, frame.rendering.size);
        return {frame,
                {target.width() / region.width(), 0, 0, target.height() / region.height(), target.x(), target.y()},
                frame.rendering.size != placement.rect.size() && !isMagnified(frame, placement)};
    }

    void draw(QPainter &painter, const Frame &frame, const Placement &placement) override
    {
        drawLayers(painter, {placed(frame, placement)});
    }

    void drawMapped(QPainter &painter, const Frame &frame, const QTransform &toPane) override
    {
        drawLayers(painter, {{frame, toPane}});
    }

    void drawDifference(QPainter &painter, ShownPicture &after, ShownPicture &before) override
    {
        const auto reachedIn = [](const ShownPicture &picture) {
            const Rendering &rendering = picture.frame().rendering;
            return picture.frame().isNull() ? QRectF() : picture.painted().target(rendering.region, rendering.size);
        };
        const auto compare = [&](const Frame &first, const Frame &second) {
            if (first.isNull() || second.isNull())
                return painter.fillRect(after.painted().visible, Qt::black);
            drawLayers(painter, {placed(first, after.painted()), placed(second, before.painted())});
        };
        const QRect visible = after.painted().visible;
        const QRect reached = (reachedIn(after) & reachedIn(before) & visible).toRect();
        painter.setClipRect(visible, Qt::IntersectClip);
        if (reached != visible)
            compare(after.backdrop(), before.backdrop());
        painter.setClipRect(reached, Qt::IntersectClip);
        if (!reached.isEmpty())
            compare(after.frame(), before.frame());
    }

    /// Draws one layer, or the difference between two.
    void drawLayers(QPainter &painter, const std::vector<Layer> &layers)
    {
        const int rows = qRound(height() * devicePixelRatioF());
        // OpenGL counts rows from the bottom.
        const QTransform toWindow = painter.deviceTransform() * QTransform(1, 0, 0, -1, 0, rows);
        const QRegion clip = painter.clipRegion();
        painter.beginNativePainting();
        QOpenGLFunctions &gl = *context()->functions();
        m_program->bind();
        m_program->setUniformValue("compares", layers.size() > 1);
        m_program->setUniformValue("dithers", layers.size() == 1 && layers.front().frame.depth != Depth::Bits8);
        bool isReady = true;
        for (int unit = int(layers.size()) - 1; unit >= 0; --unit)
            isReady &= setUp(gl, unit, layers[unit], toWindow);
        gl.glEnable(GL_BLEND);
        gl.glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        gl.glEnable(GL_SCISSOR_TEST);
        for (const QRect &part : isReady ? clip : QRegion()) {
            const QRect box = toWindow.mapRect(QRectF(part)).toRect();
            gl.glScissor(box.x(), box.y(), box.width(), box.height());
            gl.glDrawArrays(GL_TRIANGLES, 0, 3);
        }
        gl.glDisable(GL_SCISSOR_TEST);
        m_program->release();
        painter.endNativePainting();
    }

    bool setUp(QOpenGLFunctions &gl, int unit, const Layer &layer, const QTransform &toWindow)
    {
        const Frame &frame = layer.frame;
        gl.glActiveTexture(GL_TEXTURE0 + unit);
        if (!m_textures->bind(frame.id, frame.rendering, frame.depth)) {
            if (frame.rendering.onGpu)
                m_previewer->setScreen({.isOpenGl = true});
            else
                giveUp();
            return false;
        }
        for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
            gl.glTexParameteri(GL_TEXTURE_2D, filter, layer.isSmooth ? GL_LINEAR : GL_NEAREST);
        const QSizeF size = frame.rendering.region.size();
        const QByteArray name = unit == 0 ? "first" : "second";
        m_program->setUniformValue(QByteArray(name + "_texture").constData(), unit);
        m_program->setUniformValue(QByteArray(name + ".blue_first").constData(), frame.depth == Depth::Bits8);
        m_program->setUniformValue(QByteArray(name + ".to_texture").constData(),
                                   (layer.toPane * toWindow).inverted()
                                       * QTransform::fromScale(1 / size.width(), 1 / size.height()));
        return true;
    }

    void giveUp()
    {
        m_previewer->setScreen({});
        QMetaObject::invokeMethod(this, &QWidget::hide, Qt::QueuedConnection);
    }

    void release()
    {
        makeCurrent();
        m_textures.reset();
        m_program.reset();
    }

    Previewer *m_previewer;
    PaintCanvas m_paint;
    QMetaObject::Connection m_contextEnds;
    std::unique_ptr<FrameTextures> m_textures;
    std::unique_ptr<QOpenGLShaderProgram> m_program;
};

} // namespace

QWidget *makeOpenGlSurface(QWidget *canvas, Previewer *previewer, PaintCanvas paint)
{
    return suitsOpenGl() ? new OpenGlSurface(canvas, previewer, std::move(paint)) : nullptr;
}

} // namespace pixkiln
