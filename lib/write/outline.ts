export { Descriptions } from './trees';
