package dev.sitewalk.upload;

import dev.sitewalk.internal.deliver.RemoteFolder;
import dev.sitewalk.options.Destination;
import dev.sitewalk.options.HttpOptions;
import java.io.IOException;

/** Opens a destination by its protocol. */
public final class Protocols implements RemoteFolder.Provider {
  @Override
  public RemoteFolder open(Destination destination, HttpOptions network) throws IOException {
    return switch (destination.protocol()) {
      case SFTP -> SftpFolder.open(destination, network);
      case FTPS -> FtpsFolder.open(destination, network);
      case S3 -> S3Folder.open(destination, network);
    };
  }
}
