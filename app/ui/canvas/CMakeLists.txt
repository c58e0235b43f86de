pixkiln_layer(canvas PCH widgets
    SOURCES
        canvas.cpp canvasinput.cpp canvasnotices.cpp canvaspaint.cpp canvasrequests.cpp drawing.cpp framedrawer.cpp
        noticebutton.cpp openglsurface.cpp pixelprobe.cpp shownpicture.cpp viewport.cpp
        tools/annotatetool.cpp tools/canvastexteditor.cpp tools/canvastools.cpp tools/cropframe.cpp tools/geometrytools.cpp
        tools/handlestool.cpp tools/layerhandles.cpp tools/maskpainting.cpp tools/masktool.cpp tools/pointermath.cpp
        tools/spottool.cpp tools/tool.cpp tools/tooldriver.cpp
    LINKS pixkiln_preview pixkiln_textures Qt6::OpenGLWidgets Qt6::Widgets)
qt_add_resources(pixkiln_canvas canvas PREFIX /canvas FILES frame.frag)
set_target_properties(pixkiln_canvas PROPERTIES AUTOMOC ON)
