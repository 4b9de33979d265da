@import gclab.report.html.Frame
@param String title
@param Frame frame
@template.page.shell(title = title, frame = frame, body = @`$unsafe{frame.above()}$unsafe{frame.below()}`)
